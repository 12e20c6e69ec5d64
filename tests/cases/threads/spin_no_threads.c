// check:
// expect: livelock
// The only thread spins.
#include <stdatomic.h>
atomic_int x;
int main(void) {
  while (!x)
    ;
}
