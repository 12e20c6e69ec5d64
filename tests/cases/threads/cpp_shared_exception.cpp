// check: -O1
// expect: holds
// A packaged_task throws a user exception, and the caller reads it.
#include <atomic>
#include <cassert>
#include <future>
#include <thread>
struct X {
  int c;
  ~X() {
    *(volatile int *)&c = 0;
  }
};
int main() {
  std::packaged_task<void()> k([] { throw X{1}; });
  auto f = k.get_future();
  std::thread t([k = std::move(k)]() mutable { k(); });
  try {
    f.get();
  } catch (const X &x) {
    assert(x.c == 1);
  }
  t.join();
}
