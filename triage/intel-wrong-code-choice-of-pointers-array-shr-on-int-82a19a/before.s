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
	pushq	%r14
	pushq	%rbx
	andq	$-8, %rsp
	subq	$48, %rsp
	movq	(%rdi), %rax
	movq	16(%rdi), %rcx
	movq	176(%rdi), %r8
	movq	184(%rdi), %rdx
	movq	192(%rdi), %r9
	movq	24(%rdi), %r10
	movq	32(%rdi), %r11
	movq	(%rsi), %rbx
	movq	8(%rsi), %r14
	movq	16(%rsi), %rsi
	imulq	%rbx, %r8
	addq	%rcx, %r8
	imulq	%r14, %rdx
	addq	%r10, %rdx
	imulq	%rsi, %r9
	addq	%r11, %r9
	movq	176(%rdi), %rsi
	movq	%r8, %rcx
	addq	%rsi, %rcx
	movq	%rsi, %rdi
	sarq	$3, %rdi
	movq	%rdi, %r9
	shlq	$3, %r9
	movq	%r9, %rdx
	addq	%r8, %rdx
	subq	%r9, %rsi
	cmpq	$0, %rdi
	je	.LBB0_7
	jmp	.LBB0_3
.LBB0_3:
	movq	%rax, 24(%rsp)
	movq	24(%rsp), %rdi
	leaq	36(%rsp), %r9
	addq	$8, %r9
	xorl	%r10d, %r10d
.LBB0_4:
	movslq	%r10d, %r11
	addq	%r8, %r11
	movl	%r11d, (%r9)
	movq	%r11, %rbx
	shrq	$2, %rbx
	andq	$1073741823, %rbx
	leaq	36(%rsp), %r14
	shlq	$2, %rbx
	addq	%rbx, %r14
	leaq	36(%rsp), %rbx
	cmpq	$0, %r11
	cmoveq	%rbx, %r14
	movl	$0, 4(%r14)
	movl	(%r9), %ebx
	movl	%ebx, (%rdi,%r11,4)
	addl	$1, %r10d
	cmpl	$8, %r10d
	jb	.LBB0_4
	addq	$8, %r8
	cmpq	%rdx, %r8
	jne	.LBB0_3
	jmp	.LBB0_7
.LBB0_7:
	cmpq	$0, %rsi
	je	.LBB0_11
	jmp	.LBB0_9
.LBB0_9:
	movl	%edx, 20(%rsp)
	movq	%rdx, %rsi
	shrq	$2, %rsi
	andq	$1073741823, %rsi
	leaq	12(%rsp), %rdi
	shlq	$2, %rsi
	addq	%rsi, %rdi
	leaq	12(%rsp), %rsi
	cmpq	$0, %rdx
	cmoveq	%rsi, %rdi
	movl	$0, 4(%rdi)
	movl	20(%rsp), %esi
	movl	%esi, (%rax,%rdx,4)
	addq	$1, %rdx
	cmpq	%rcx, %rdx
	jne	.LBB0_9
	jmp	.LBB0_11
.LBB0_11:
	jmp	.LBB0_12
.LBB0_12:
	leaq	-16(%rbp), %rsp
	popq	%rbx
	popq	%r14
	popq	%rbp
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
