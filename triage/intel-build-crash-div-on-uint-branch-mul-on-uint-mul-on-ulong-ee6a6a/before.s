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
	subq	$24, %rsp
	movq	(%rdi), %rcx
	movq	8(%rdi), %r13
	movl	16(%rdi), %r12d
	movq	192(%rdi), %r10
	movq	200(%rdi), %rax
	movq	208(%rdi), %rdx
	movq	32(%rdi), %r9
	movq	40(%rdi), %r11
	movq	48(%rdi), %rbx
	movq	(%rsi), %r14
	movq	8(%rsi), %r15
	movq	16(%rsi), %rsi
	imulq	%r14, %r10
	addq	%r9, %r10
	imulq	%r15, %rax
	addq	%r11, %rax
	imulq	%rsi, %rdx
	addq	%rbx, %rdx
	movq	192(%rdi), %r11
	movq	%r10, %rsi
	addq	%r11, %rsi
	movq	%r11, %rax
	sarq	$4, %rax
	movq	%rax, %rdx
	shlq	$4, %rdx
	movq	%rdx, %rdi
	addq	%r10, %rdi
	subq	%rdx, %r11
	cmpq	$0, %rax
	je	.LBB0_10
	movl	%r12d, (%rsp)
	jmp	.LBB0_3
.LBB0_3:
	movl	%r12d, 4(%rsp)
	movq	%r13, %r8
	movq	%r13, 16(%rsp)
	movq	%rcx, 8(%rsp)
	movl	4(%rsp), %ebx
	movq	16(%rsp), %r14
	movq	8(%rsp), %r15
	movq	%r15, %r12
	addq	$4, %r12
	xorl	%r13d, %r13d
.LBB0_4:
	movslq	%r13d, %rax
	addq	%r10, %rax
	movslq	%r13d, %r9
	addq	%r10, %r9
	cmpl	$0, (%r15,%rax,4)
	je	.LBB0_6
	movl	(%r15), %eax
	mull	%ebx
	seto	%al
	movl	$1, %r9d
	jmp	.LBB0_7
.LBB0_6:
	movl	(%r12), %edx
	movl	(%r15,%r9,4), %eax
	mull	%edx
	seto	%al
	jmp	.LBB0_7
.LBB0_7:
	andb	$1, %al
	movzbl	%al, %eax
	movl	%eax, (%r14,%r9,4)
	addl	$1, %r13d
	cmpl	$16, %r13d
	jb	.LBB0_4
	addq	$16, %r10
	cmpq	%rdi, %r10
	movl	(%rsp), %r12d
	movq	%r8, %r13
	jne	.LBB0_3
	jmp	.LBB0_10
.LBB0_10:
	cmpq	$0, %r11
	je	.LBB0_17
	jmp	.LBB0_12
.LBB0_12:
	cmpl	$0, (%rcx,%rdi,4)
	je	.LBB0_14
	movl	(%rcx), %eax
	mull	%r12d
	seto	%al
	movl	$1, %edx
	jmp	.LBB0_15
.LBB0_14:
	movl	4(%rcx), %edx
	movl	(%rcx,%rdi,4), %eax
	mull	%edx
	seto	%al
	movq	%rdi, %rdx
	jmp	.LBB0_15
.LBB0_15:
	andb	$1, %al
	movzbl	%al, %eax
	movl	%eax, (%r13,%rdx,4)
	addq	$1, %rdi
	cmpq	%rsi, %rdi
	jne	.LBB0_12
	jmp	.LBB0_17
.LBB0_17:
	jmp	.LBB0_18
.LBB0_18:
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
