	.att_syntax
	.file	"1"
	.section	.ltext,"axl",@progbits
	.globl	k
	.prefalign	4, .Lfunc_end0, nop
	.type	k,@function
k:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	pushq	%r15
	pushq	%r14
	pushq	%rbx
	andq	$-8, %rsp
	subq	$24, %rsp
	movq	(%rdi), %rax
	movl	8(%rdi), %ecx
	movq	184(%rdi), %r8
	movq	192(%rdi), %rdx
	movq	200(%rdi), %r9
	movq	24(%rdi), %r10
	movq	32(%rdi), %r11
	movq	40(%rdi), %rbx
	movq	(%rsi), %r14
	movq	8(%rsi), %r15
	movq	16(%rsi), %rsi
	imulq	%r14, %r8
	addq	%r10, %r8
	imulq	%r15, %rdx
	addq	%r11, %rdx
	imulq	%rsi, %r9
	addq	%rbx, %r9
	movq	184(%rdi), %rdi
	movq	%r8, %rdx
	addq	%rdi, %rdx
	movq	%rdi, %r9
	sarq	$3, %r9
	movq	%r9, %r10
	shlq	$3, %r10
	movq	%r10, %rsi
	addq	%r8, %rsi
	subq	%r10, %rdi
	cmpq	$0, %r9
	je	.LBB0_14
	jmp	.LBB0_3
.LBB0_3:
	movl	%ecx, 12(%rsp)
	movq	%rax, 16(%rsp)
	movl	12(%rsp), %r9d
	movq	16(%rsp), %r10
	xorl	%r11d, %r11d
.LBB0_4:
	movl	%r8d, %r14d
	addl	%r11d, %r14d
	movslq	%r11d, %rbx
	addq	%r8, %rbx
	cmpl	$0, %r14d
	je	.LBB0_6
	xorl	%r14d, %r14d
	jmp	.LBB0_8
.LBB0_6:
	xorl	%r14d, %r14d
	jmp	.LBB0_7
.LBB0_7:
	addl	%r9d, %r14d
	cmpl	$11, %r14d
	jb	.LBB0_7
	jmp	.LBB0_9
.LBB0_8:
	addl	%r9d, %r14d
	cmpl	$11, %r14d
	jb	.LBB0_8
	jmp	.LBB0_10
.LBB0_9:
	movl	$1, %r14d
	jmp	.LBB0_11
.LBB0_10:
	xorl	%r14d, %r14d
	jmp	.LBB0_11
.LBB0_11:
	movl	%r14d, (%r10,%rbx,4)
	addl	$1, %r11d
	cmpl	$8, %r11d
	jb	.LBB0_4
	addq	$8, %r8
	cmpq	%rsi, %r8
	jne	.LBB0_3
	jmp	.LBB0_14
.LBB0_14:
	cmpq	$0, %rdi
	je	.LBB0_25
	jmp	.LBB0_16
.LBB0_16:
	cmpl	$0, %esi
	je	.LBB0_18
	xorl	%edi, %edi
	jmp	.LBB0_20
.LBB0_18:
	xorl	%edi, %edi
	jmp	.LBB0_19
.LBB0_19:
	addl	%ecx, %edi
	cmpl	$11, %edi
	jb	.LBB0_19
	jmp	.LBB0_21
.LBB0_20:
	addl	%ecx, %edi
	cmpl	$11, %edi
	jb	.LBB0_20
	jmp	.LBB0_22
.LBB0_21:
	movl	$1, %edi
	jmp	.LBB0_23
.LBB0_22:
	xorl	%edi, %edi
	jmp	.LBB0_23
.LBB0_23:
	movl	%edi, (%rax,%rsi,4)
	addq	$1, %rsi
	cmpq	%rdx, %rsi
	jne	.LBB0_16
	jmp	.LBB0_25
.LBB0_25:
	jmp	.LBB0_26
.LBB0_26:
	leaq	-24(%rbp), %rsp
	popq	%rbx
	popq	%r14
	popq	%r15
	popq	%rbp
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
