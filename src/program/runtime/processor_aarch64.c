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
        "  .cfi_endproc\n");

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
