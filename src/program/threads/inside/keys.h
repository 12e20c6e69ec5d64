// keys.h: the values that each thread keeps under keys.
#pragma once

// Runs the destructors of the current thread's values.
void keys_destroy_values(void);
