// paths.h: the system calls that name a file by its path.
#pragma once

#include "program/runtime/processor.h"

long paths_open(const SystemCall *call);
long paths_stat(const SystemCall *call);
long paths_access(const SystemCall *call);
long paths_read_link(const SystemCall *call);
long paths_truncate(const SystemCall *call);
long paths_make_folder(const SystemCall *call);
long paths_remove(const SystemCall *call);
long paths_rename(const SystemCall *call);
long paths_change_folder(const SystemCall *call);
long paths_get_folder(const SystemCall *call);
