// progschj/ThreadPool, bug e398e2d^, fix e398e2d: everyway check FILE -ICHECKOUT
#include <cassert>

#include "ThreadPool.h"

int main() {
  ThreadPool pool(1);
  std::future<int> result = pool.enqueue([] { return 1; });
  assert(result.get() == 1);
}
