// check:
// expect: holds outputs=2 prints="seen=7 destroyed=1" prints="seen=0 destroyed=1"
// A weak_ptr is locked while the last owner lets go; the object is destroyed exactly once.
#include <cstdio>
#include <memory>
#include <thread>

static int destroyed;

struct Resource {
  int value = 7;
  ~Resource() {
    destroyed++;
  }
};

int main() {
  auto owner = std::make_shared<Resource>();
  std::weak_ptr<Resource> observer = owner;
  int seen = 0;
  std::thread dropper([owner = std::move(owner)]() mutable { owner.reset(); });
  std::thread user([&] {
    if (auto resource = observer.lock())
      seen = resource->value;
  });
  dropper.join();
  user.join();
  std::printf("seen=%d destroyed=%d\n", seen, destroyed);
}
