// tylertreat/chan, bug ad341e9^, fix ad341e9: everyway check FILE src/{chan,queue}.c -Isrc
// Add --surprises 0: even after the fix, a send returns early on a spurious wake-up.
#include <assert.h>
#include <pthread.h>
#include <stddef.h>

#include "chan.h"

enum { MESSAGES = 2 };

static int messages[MESSAGES];

static void *send_all(void *channel) {
  for (int i = 0; i < MESSAGES; i++)
    chan_send(channel, &messages[i]);
  return NULL;
}

int main(void) {
  chan_t *channel = chan_init(0);
  pthread_t sender;
  pthread_create(&sender, NULL, send_all, channel);
  for (int i = 0; i < MESSAGES; i++) {
    void *received = NULL;
    chan_recv(channel, &received);
    assert(received == &messages[i]);
  }
  pthread_join(sender, NULL);
  chan_dispose(channel);
  return 0;
}
