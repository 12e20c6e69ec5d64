// check: -std=c++20
// expect: holds
// Two threads take turns with one permit.
#include <semaphore>
#include <thread>
int main() {
  std::counting_semaphore<2> permits(1);
  auto work = [&] {
    permits.acquire();
    permits.release();
  };
  std::jthread one(work), other(work);
}
