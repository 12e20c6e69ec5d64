// check: -std=c++20 -DJTHREAD
// expect: holds outputs=1 prints="stopped"
// check: -std=c++20 -DONCE
// expect: holds outputs=1 prints="calls=2 built=1 destroyed=2"
// check: -std=c++20 -DSHARED
// expect: holds outputs=2 prints="0" prints="1"
// check: -std=c++20 -DWAIT_FOR
// expect: holds outputs=2 prints="0" prints="1"
// check: -std=c++20 -DASYNC
// expect: holds outputs=2 prints="0 7" prints="1 7"
// check: -std=c++20 -DSEMAPHORE
// expect: holds outputs=1 prints="1"
// check: -std=c++20 -DBARRIER
// expect: holds outputs=1 prints="2"
// check: -std=c++20 -DSTREAMS
// expect: holds prints="1.5" prints="42"
// Correct use of the standard library gives no finding.
#include <cstdio>
#include <thread>

using namespace std::chrono_literals;
static int value;

template <typename First, typename Second> void together(First first, Second second) {
  std::jthread one(first), other(second);
}

#ifdef JTHREAD
int main() {
  std::jthread worker([](std::stop_token token) {
    while (!token.stop_requested())
      std::this_thread::yield();
    std::puts("stopped");
  });
}
#elif defined ONCE
#include <atomic>
#include <mutex>
static std::once_flag once;
static std::atomic<int> destroyed;
static int built;
struct Single {
  int number = ++built;
};
struct Own {
  ~Own() {
    destroyed++;
  }
};
static void work() {
  thread_local Own own;
  static Single single;
  try {
    std::call_once(once, [] {
      if (++value == single.number)
        throw 1;
    });
  } catch (int) {
  }
}
int main() {
  together(work, work);
  std::printf("calls=%d built=%d destroyed=%d\n", value, built, destroyed.load());
}
#elif defined SHARED
#include <mutex>
#include <shared_mutex>
int main() {
  std::shared_mutex mutex;
  together(
      [&] {
        std::shared_lock lock(mutex);
        std::printf("%d\n", value);
      },
      [&] {
        std::unique_lock lock(mutex);
        value++;
      });
}
#elif defined WAIT_FOR
#include <condition_variable>
int main() {
  std::mutex mutex;
  std::condition_variable changed;
  together(
      [&] {
        std::unique_lock lock(mutex);
        std::printf("%d\n", changed.wait_for(lock, 1s, [] { return value; }));
      },
      [&] {
        std::lock_guard lock(mutex);
        value++;
        changed.notify_one();
      });
}
#elif defined ASYNC
#include <future>
int main() {
  auto future = std::async(std::launch::async, [] { return value = 7; });
  bool is_ready = future.wait_for(1s) == std::future_status::ready;
  future.get();
  std::printf("%d %d\n", is_ready, value);
}
#elif defined SEMAPHORE
#include <semaphore>
int main() {
  std::counting_semaphore<2> permits(0);
  together(
      [&] {
        permits.acquire();
        std::printf("%d\n", value);
      },
      [&] {
        value++;
        permits.release();
      });
}
#elif defined BARRIER
#include <barrier>
int main() {
  std::barrier barrier(2, []() noexcept { value++; });
  auto work = [&] {
    barrier.arrive_and_wait();
    barrier.arrive_and_wait();
  };
  together(work, work);
  std::printf("%d\n", value);
}
#else
#include <iostream>
int main() {
  together([] { std::cout << 1.5 << std::endl; },
           [] { std::cout << "answer " << 42 + value << std::endl; });
}
#endif
