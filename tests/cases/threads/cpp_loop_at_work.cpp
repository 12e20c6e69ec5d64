// check: -O1
// expect: assertion|incomplete
// A worker counts until it is stopped; the count can pass 5.
#include <atomic>
#include <cassert>
#include <thread>
std::atomic<int> stop;
int n;
int main() {
  std::thread t([] {
    while (!stop)
      n++;
  });
  stop = 1;
  t.join();
  assert(n < 5);
}
