	.att_syntax
	.file	""
	.section	.ltext,"axl",@progbits
	.globl	k
	.prefalign	4, .Lfunc_end0, nop
	.type	k,@function
k:
	endbr64
	pushq	%r15
	pushq	%r14
	pushq	%rbx
	movq	%rdi, -72(%rsp)
	movq	(%rdi), %rax
	movq	%rax, -64(%rsp)
	movq	16(%rdi), %r14
	movq	%rdi, %rcx
	addq	$8, %rcx
	movq	176(%rdi), %r8
	movq	184(%rdi), %rdx
	movq	192(%rdi), %rax
	movq	24(%rdi), %r11
	movq	32(%rdi), %r9
	movq	(%rsi), %r15
	movq	8(%rsi), %rbx
	movq	16(%rsi), %r10
	imulq	%r15, %r8
	addq	%r14, %r8
	movq	%r8, -56(%rsp)
	imulq	%rbx, %rdx
	addq	%r11, %rdx
	movq	%rdx, -48(%rsp)
	imulq	%r10, %rax
	addq	%r9, %rax
	movq	%rax, -40(%rsp)
	movq	224(%rdi), %r9
	movq	(%rsi), %r10
	addq	$1, %r10
	cmpq	%r10, %r9
	sete	%r9b
	andb	$1, %r9b
	movzbl	%r9b, %r10d
	movq	%rcx, %r9
	addq	$168, %r9
	movslq	%r10d, %r10
	imulq	$24, %r10, %r10
	addq	%r10, %r9
	addq	(%r9), %r8
	movq	%r8, -32(%rsp)
	movq	232(%rdi), %r8
	movq	8(%rsi), %r9
	addq	$1, %r9
	cmpq	%r9, %r8
	sete	%r8b
	andb	$1, %r8b
	movzbl	%r8b, %r9d
	movq	%rcx, %r8
	addq	$168, %r8
	movslq	%r9d, %r9
	imulq	$24, %r9, %r9
	addq	%r9, %r8
	addq	$8, %r8
	addq	(%r8), %rdx
	movq	%rdx, -24(%rsp)
	movq	240(%rdi), %rdx
	movq	16(%rsi), %rsi
	addq	$1, %rsi
	cmpq	%rsi, %rdx
	sete	%dl
	andb	$1, %dl
	movzbl	%dl, %edx
	addq	$168, %rcx
	movslq	%edx, %rdx
	imulq	$24, %rdx, %rdx
	addq	%rdx, %rcx
	addq	$16, %rcx
	addq	(%rcx), %rax
	movq	%rax, -16(%rsp)
	movq	-40(%rsp), %rax
	movq	%rax, -80(%rsp)
	jmp	.LBB0_2
.LBB0_2:
	movq	-48(%rsp), %rax
	movq	-80(%rsp), %rcx
	movq	%rcx, -96(%rsp)
	movq	%rax, -88(%rsp)
.LBB0_3:
	movq	-56(%rsp), %rax
	movq	-88(%rsp), %rcx
	movq	%rcx, -112(%rsp)
	movq	%rax, -104(%rsp)
.LBB0_4:
	movq	-104(%rsp), %rax
	movq	-32(%rsp), %rcx
	movq	-64(%rsp), %rdx
	movq	%rdx, -8(%rsp)
	movq	-8(%rsp), %rdx
	movl	$1, (%rdx,%rax,4)
	addq	$1, %rax
	cmpq	%rcx, %rax
	movq	%rax, -104(%rsp)
	jne	.LBB0_4
	movq	-24(%rsp), %rcx
	movq	-112(%rsp), %rax
	addq	$1, %rax
	cmpq	%rcx, %rax
	movq	%rax, -88(%rsp)
	jne	.LBB0_3
	movq	-16(%rsp), %rcx
	movq	-96(%rsp), %rax
	addq	$1, %rax
	cmpq	%rcx, %rax
	movq	%rax, -80(%rsp)
	jne	.LBB0_2
	jmp	.LBB0_8
.LBB0_8:
	popq	%rbx
	popq	%r14
	popq	%r15
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.section	".note.GNU-stack","",@progbits
