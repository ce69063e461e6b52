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
	pushq	%r13
	pushq	%r12
	pushq	%rbx
	andq	$-8, %rsp
	subq	$56, %rsp
	movq	(%rdi), %r13
	movq	8(%rdi), %rcx
	movq	184(%rdi), %r11
	movq	192(%rdi), %r15
	movq	200(%rdi), %r8
	movq	24(%rdi), %rdx
	movq	32(%rdi), %r9
	movq	40(%rdi), %r10
	movq	(%rsi), %rbx
	movq	8(%rsi), %r14
	movq	16(%rsi), %rsi
	imulq	%rbx, %r11
	addq	%rdx, %r11
	imulq	%r14, %r15
	addq	%r9, %r15
	imulq	%rsi, %r8
	addq	%r10, %r8
	movq	184(%rdi), %rsi
	movq	%r11, %r14
	addq	%rsi, %r14
	movq	%r15, %r12
	addq	192(%rdi), %r12
	movq	%r8, %rax
	addq	200(%rdi), %rax
	movq	%rsi, %rdx
	sarq	$4, %rdx
	movq	%rdx, %r10
	shlq	$4, %r10
	movq	%r10, %rdi
	addq	%r11, %rdi
	subq	%r10, %rsi
	cmpq	$0, %rdx
	je	.LBB0_11
	movq	%rsi, 8(%rsp)
	movq	%r14, 24(%rsp)
	movq	%r8, %r14
	movq	%r15, 32(%rsp)
	movq	%rax, 16(%rsp)
	jmp	.LBB0_3
.LBB0_3:
.LBB0_4:
	movq	%r12, %rax
	movq	%r11, %r12
.LBB0_5:
	movq	%rcx, 48(%rsp)
	movq	%r13, %rbx
	movq	%r13, 40(%rsp)
	movq	48(%rsp), %r13
	movq	40(%rsp), %r10
	xorl	%edx, %edx
.LBB0_6:
	movl	8(%r13), %esi
	movl	(%r13), %r9d
	xorl	$-1, %r9d
	subl	%r9d, %esi
	cmpl	8(%r13), %esi
	setl	%sil
	andb	$1, %sil
	movzbl	%sil, %esi
	movl	%esi, (%r10)
	addl	$1, %edx
	cmpl	$16, %edx
	jb	.LBB0_6
	addq	$16, %r12
	cmpq	%rdi, %r12
	movq	%rbx, %r13
	jne	.LBB0_5
	addq	$1, %r15
	movq	%rax, %r12
	cmpq	%r12, %r15
	jne	.LBB0_4
	addq	$1, %r14
	movq	16(%rsp), %rax
	cmpq	%rax, %r14
	movq	32(%rsp), %r15
	jne	.LBB0_3
	movq	24(%rsp), %r14
	movq	8(%rsp), %rsi
	jmp	.LBB0_11
.LBB0_11:
	cmpq	$0, %rsi
	je	.LBB0_19
	jmp	.LBB0_13
.LBB0_13:
	movq	%r15, %r11
.LBB0_14:
	movq	%rdi, %rdx
.LBB0_15:
	movl	8(%rcx), %esi
	movl	(%rcx), %r9d
	xorl	$-1, %r9d
	subl	%r9d, %esi
	cmpl	8(%rcx), %esi
	setl	%sil
	andb	$1, %sil
	movzbl	%sil, %esi
	movl	%esi, (%r13)
	addq	$1, %rdx
	cmpq	%r14, %rdx
	jne	.LBB0_15
	addq	$1, %r11
	cmpq	%r12, %r11
	jne	.LBB0_14
	addq	$1, %r8
	cmpq	%rax, %r8
	jne	.LBB0_13
	jmp	.LBB0_19
.LBB0_19:
	jmp	.LBB0_20
.LBB0_20:
	leaq	-40(%rbp), %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
