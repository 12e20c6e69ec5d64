#include "program/runtime/processor.h"

__asm__(".text\n"
        ".globl processor_system_call, processor_after_system_call, processor_call_on_stack\n"
        ".hidden processor_system_call, processor_after_system_call, processor_call_on_stack\n"
        ".balign 4\n"
        "processor_system_call:\n"
        "  .cfi_startproc\n"
        "  mov x8, x0; mov x0, x1; mov x1, x2; mov x2, x3; mov x3, x4; mov x4, x5; mov x5, x6\n"
        "  svc #0\n"
        "processor_after_system_call:\n"
        "  ret\n"
        "  .cfi_endproc\n"
        "processor_call_on_stack:\n"
        "  .cfi_startproc\n"
        "  stp x29, x30, [sp, #-16]!; .cfi_def_cfa_offset 16\n"
        "  .cfi_offset x29, -16; .cfi_offset x30, -8\n"
        "  mov x29, sp; .cfi_def_cfa_register x29\n"
        "  mov sp, x0; mov x0, x2\n"
        "  blr x1\n"
        "  .irp n, 0, 1, 2, 3, 4, 5, 6, 7; mov x\\n, #0; movi v\\n\\().2d, #0; .endr\n"
        "  mov sp, x29\n"
        "  ldp x29, x30, [sp], #16; .cfi_def_cfa sp, 0; .cfi_restore x29; .cfi_restore x30\n"
        "  ret\n"
        "  .cfi_endproc\n"
        ".globl processor_switch, processor_resume\n"
        ".hidden processor_switch, processor_resume\n"
        ".macro fiber_registers move\n"
        "  \\move x9, x30, [x0]; \\move x19, x20, [x0, #16]; \\move x21, x22, [x0, #32]\n"
        "  \\move x23, x24, [x0, #48]; \\move x25, x26, [x0, #64]; \\move x27, x28, [x0, #80]\n"
        "  \\move x29, x18, [x0, #96]; \\move d8, d9, [x0, #112]; \\move d10, d11, [x0, #128]\n"
        "  \\move d12, d13, [x0, #144]; \\move d14, d15, [x0, #160]\n"
        ".endm\n"
        "processor_switch:\n"
        "  .cfi_startproc\n"
        "  mov x9, sp; fiber_registers stp\n"
        "  mov x19, x0; mov x20, x3; mov x21, sp; mov sp, x1\n"
        // The frame's address is x21, and these four registers are saved where x19 points.
        "  .cfi_def_cfa x21, 0\n"
        "  .cfi_escape 0x10, 30, 2, 0x83, 8, 0x10, 19, 2, 0x83, 16\n"
        "  .cfi_escape 0x10, 20, 2, 0x83, 24, 0x10, 21, 2, 0x83, 32\n"
        "  blr x2\n"
        "  mov x1, x20\n"
        "processor_resume:\n"
        "  fiber_registers ldp; mov sp, x9\n"
        "  ldp x0, x1, [x1]\n"
        "  ret\n"
        "  .cfi_endproc\n"
        ".hidden enter_fiber\n"
        "enter_fiber:\n"
        "  mov x30, #0; br x19\n");

void enter_fiber(void);

const int processor_saved_registers[] = {19, 20, 21, 22, 23, 24, 25, 26, 27, 28,
                                         29, 72, 73, 74, 75, 76, 77, 78, 79, -1};

SystemCall processor_trapped_call(const ucontext_t *context) {
  const long *x = (const long *)context->uc_mcontext.regs;
  return (SystemCall){x[8], {x[0], x[1], x[2], x[3], x[4], x[5]}};
}

void processor_set_result(ucontext_t *context, long result) {
  context->uc_mcontext.regs[0] = result;
}

void processor_reset_floating_point(void) {
  __asm__ volatile("msr fpcr, xzr; msr fpsr, xzr");
}

uintptr_t processor_stack_pointer(const ucontext_t *context) {
  return context->uc_mcontext.sp;
}

Fiber processor_new_fiber(char *stack_top, void (*function)(void)) {
  return (Fiber){{(uintptr_t)stack_top, (uintptr_t)enter_fiber, (uintptr_t)function}};
}

void processor_set_thread_pointer(void *pointer) {
  __asm__ volatile("msr tpidr_el0, %0" : : "r"(pointer) : "memory");
}

// Here the guards are globals, and the block is found from the thread pointer alone.
void processor_prepare_thread_block(void *pointer) {
  (void)pointer;
}
