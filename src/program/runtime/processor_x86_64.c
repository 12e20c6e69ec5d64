#include "program/runtime/processor.h"

#include <asm/hwcap2.h>
#include <asm/prctl.h>
#include <fcntl.h>
#include <sys/auxv.h>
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
        "  .cfi_endproc\n"
        ".globl processor_switch, processor_resume\n"
        ".hidden processor_switch, processor_resume\n"
        "processor_switch:\n"
        "  .cfi_startproc\n"
        "  mov %rsp, (%rdi); mov %rbx, 8(%rdi); mov %rbp, 16(%rdi); mov %r12, 24(%rdi)\n"
        "  mov %r13, 32(%rdi); mov %r14, 40(%rdi); mov %r15, 48(%rdi)\n"
        "  mov %rsp, %rbp; mov %rdi, %rbx; mov %rcx, %r12; mov %rsi, %rsp\n"
        // The frame's address is rbp + 8, and these three registers are saved where rbx points.
        "  .cfi_def_cfa %rbp, 8\n"
        "  .cfi_escape 0x10, 3, 2, 0x73, 8, 0x10, 6, 2, 0x73, 16, 0x10, 12, 2, 0x73, 24\n"
        "  call *%rdx\n"
        "  mov %rax, %rdi; mov %r12, %rsi\n"
        "processor_resume:\n"
        "  mov (%rdi), %rsp; mov 8(%rdi), %rbx; mov 16(%rdi), %rbp; mov 24(%rdi), %r12\n"
        "  mov 32(%rdi), %r13; mov 40(%rdi), %r14; mov 48(%rdi), %r15\n"
        "  mov (%rsi), %rax; mov 8(%rsi), %rdx\n"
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
  const unsigned short default_x87_control = 0x37f;
  __asm__ volatile("fnclex; fldcw %1; ldmxcsr %0"
                   :
                   : "m"(default_control), "m"(default_x87_control));
}

uintptr_t processor_stack_pointer(const ucontext_t *context) {
  return context->uc_mcontext.gregs[REG_RSP];
}

// A return address of 0 ends a walk of the stack.
Fiber processor_new_fiber(char *stack_top, void (*function)(void)) {
  uintptr_t *slots = (uintptr_t *)stack_top - 2;
  slots[0] = (uintptr_t)function;
  slots[1] = 0;
  return (Fiber){{(uintptr_t)slots}};
}

void processor_set_thread_pointer(void *pointer) {
  static long has_instruction = -1;
  if (has_instruction < 0)
    has_instruction = (long)(getauxval(AT_HWCAP2) & HWCAP2_FSGSBASE);
  if (has_instruction)
    __asm__ volatile("wrfsbase %0" : : "r"(pointer) : "memory");
  else
    KERNEL(arch_prctl, ARCH_SET_FS, pointer);
}

// glibc's tcbhead_t points to itself twice, and has the guards of stacks and pointers.
void processor_prepare_thread_block(void *pointer) {
  void **block = pointer, **own = __builtin_thread_pointer();
  block[0] = block[2] = pointer;
  block[5] = own[5];
  block[6] = own[6];
}
