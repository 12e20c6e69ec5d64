// check: -O1
// expect: holds
// A user exception shared by exception_ptr; the last owner destroys it (count is inside
// libstdc++.so).
#include <atomic>
#include <cassert>
#include <exception>
#include <thread>
#include <vector>
struct X {
  std::vector<int> v{1};
};
void f(std::exception_ptr p) {
  try {
    std::rethrow_exception(p);
  } catch (const X &x) {
    assert(x.v[0] == 1);
  }
}
int main() {
  auto p = std::make_exception_ptr(X{});
  std::thread a(f, p), b(f, p);
  p = nullptr;
  a.join();
  b.join();
}
