#include "program/runtime/processor.h"

#include <fcntl.h>
#include <sys/syscall.h>

__asm__(".text\n"
        ".globl processor_system_call, processor_after_system_call, processor_call_on_stack\n"
        ".hidden processor_system_call, processor_after_system_call, processor_call_on_stack\n"
        "processor_system_call:\n"
        "  .cfi_startproc\n"
        "  mov %rdi, %rax; mov %rsi, %rdi; mov %rdx, %rsi; mov %rcx, %rdx\n"
        "  mov %r8, %r10; mov %r9, %r8; mov 8(%rsp), %r9\n"
        "  syscall\n"
        "processor_after_system_call:\n"
        "  ret\n"
        "  .cfi_endproc\n"
        "processor_call_on_stack:\n"
        "  .cfi_startproc\n"
        "  push %rbp; .cfi_def_cfa_offset 16; .cfi_offset %rbp, -16\n"
        "  mov %rsp, %rbp; .cfi_def_cfa_register %rbp\n"
        "  mov %rdi, %rsp; mov %rdx, %rdi\n"
        "  call *%rsi\n"
        "  xor %eax, %eax; xor %ecx, %ecx; xor %edx, %edx; xor %esi, %esi; xor %edi, %edi\n"
        "  xor %r8d, %r8d; xor %r9d, %r9d; xor %r10d, %r10d; xor %r11d, %r11d\n"
        "  .irp n, 0, 1, 2, 3, 4, 5, 6, 7; pxor %xmm\\n, %xmm\\n; .endr\n"
        "  leave; .cfi_def_cfa %rsp, 8\n"
        "  ret\n"
        "  .cfi_endproc\n");

const int processor_saved_registers[] = {3, 6, 12, 13, 14, 15, -1};

static SystemCall modernised(SystemCall call) {
  const long *old = call.arguments;
  switch (call.number) {
  case SYS_open:
    return (SystemCall){SYS_openat, {AT_FDCWD, old[0], old[1], old[2]}};
  case SYS_creat:
    return (SystemCall){SYS_openat, {AT_FDCWD, old[0], O_WRONLY | O_CREAT | O_TRUNC, old[1]}};
  case SYS_stat:
    return (SystemCall){SYS_newfstatat, {AT_FDCWD, old[0], old[1]}};
  case SYS_lstat:
    return (SystemCall){SYS_newfstatat, {AT_FDCWD, old[0], old[1], AT_SYMLINK_NOFOLLOW}};
  case SYS_access:
    return (SystemCall){SYS_faccessat, {AT_FDCWD, old[0], old[1]}};
  case SYS_readlink:
    return (SystemCall){SYS_readlinkat, {AT_FDCWD, old[0], old[1], old[2]}};
  case SYS_mkdir:
    return (SystemCall){SYS_mkdirat, {AT_FDCWD, old[0], old[1]}};
  case SYS_rmdir:
    return (SystemCall){SYS_unlinkat, {AT_FDCWD, old[0], AT_REMOVEDIR}};
  case SYS_unlink:
    return (SystemCall){SYS_unlinkat, {AT_FDCWD, old[0]}};
  case SYS_rename:
    return (SystemCall){SYS_renameat, {AT_FDCWD, old[0], AT_FDCWD, old[1]}};
  case SYS_chmod:
    return (SystemCall){SYS_fchmodat, {AT_FDCWD, old[0], old[1]}};
  case SYS_dup2:
    return (SystemCall){SYS_dup3, {old[0], old[1]}};
  case SYS_alarm:
    return (SystemCall){SYS_setitimer, {0}};
  case SYS_pause:
    return (SystemCall){SYS_ppoll, {0}};
  case SYS_fork:
  case SYS_vfork:
    return (SystemCall){SYS_clone, {0}};
  default:
    return call;
  }
}

SystemCall processor_trapped_call(const ucontext_t *context) {
  const greg_t *r = context->uc_mcontext.gregs;
  return modernised((SystemCall){
      r[REG_RAX], {r[REG_RDI], r[REG_RSI], r[REG_RDX], r[REG_R10], r[REG_R8], r[REG_R9]}});
}

void processor_set_result(ucontext_t *context, long result) {
  context->uc_mcontext.gregs[REG_RAX] = result;
}

void processor_reset_floating_point(void) {
  const unsigned default_control = 0x1f80;
  __asm__ volatile("fninit; ldmxcsr %0" : : "m"(default_control));
}
