// json.h: a Result as one JSON object. Bytes that are not UTF-8 become U+FFFD.
#pragma once

#include "report/result.h"

#include <stdio.h>

void json_write_result(const Result *result, FILE *stream);
