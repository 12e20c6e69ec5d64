// check: -O1
// expect: holds
// ctype<char>::narrow fills its cache in libstdc++'s header (the cause of regex_race.cpp).
#include <atomic>
#include <cassert>
#include <sstream>
#include <thread>
void f() {
  std::istringstream s;
  assert(s.narrow('a', 0) == 'a');
}
int main() {
  std::thread t(f);
  f();
  t.join();
}
