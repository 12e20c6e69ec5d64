// check: -std=c++17
// expect: data-race
// Two threads assign to one std::string with no lock.
#include <cassert>
#include <string>
#include <thread>
std::string s;
int main() {
  std::thread t([] { s = "hello"; });
  s = "world";
  t.join();
}
