// lock.h: holds a mutex until the end of the enclosing block.
#pragma once

#include <glib.h>

#define LOCKED(mutex) G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(mutex)
