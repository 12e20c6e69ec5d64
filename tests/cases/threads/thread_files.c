// check: -- read
// expect: holds outputs=2 prints="0 // check" prints="1 // check"
// check: -- append
// expect: holds outputs=2 prints="ab;" prints="ba;"
// check: -- temporary
// expect: holds outputs=2 prints="ab;" prints="ba;"
// Every run finds its files as they were at the start.
#include "frame.h"

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static atomic_int flag;
static FILE *file;

static void show(void) {
  char text[9] = "";
  int seen = flag;
  assert(fgets(text, sizeof text, file));
  printf("%d %s;", seen, text);
}

static void raise_flag(void) {
  flag = 1;
}

static void put(char letter) {
  pthread_mutex_lock(&mutex);
  fputc(letter, file);
  fflush(file);
  pthread_mutex_unlock(&mutex);
}

static void put_a(void) {
  put('a');
}

static void put_b(void) {
  put('b');
}

static void body(void) {
  file = IS("read")     ? fopen("thread_files.c", "r")
         : IS("append") ? fopen("log.txt", "a+")
                        : tmpfile();
  if (IS("read")) {
    TOGETHER(show, raise_flag);
  } else {
    TOGETHER(put_a, put_b);
    rewind(file);
    show();
  }
  fclose(file);
}
