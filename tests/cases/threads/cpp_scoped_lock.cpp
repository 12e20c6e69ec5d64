// check: -std=c++17
// expect: holds
// std::scoped_lock of two mutexes in opposite orders.
#include <cassert>
#include <mutex>
#include <thread>
std::mutex a, b;
int n;
int main() {
  std::thread t([] {
    std::scoped_lock l(a, b);
    n++;
  });
  {
    std::scoped_lock l(b, a);
    n++;
  }
  t.join();
}
