// bshoshany/thread-pool, bug 67fad04, fix 87d415f: everyway check FILE -std=c++17 -ICHECKOUT
#include <cassert>

#include "BS_thread_pool.hpp"

int main() {
  int result = 0;
  BS::thread_pool pool(1);
  pool.push_task([&result] { result = 1; });
  pool.wait_for_tasks();
  assert(result == 1);
}
