	.att_syntax
	.file	""
	.section	.ltext,"axl",@progbits
	.globl	k
	.prefalign	4, .Lfunc_end0, nop
	.type	k,@function
k:
	endbr64
	pushq	%rbx
	movq	%rsi, %r8
	movq	%rdi, -88(%rsp)
	movq	(%rdi), %rax
	movq	%rax, -80(%rsp)
	movq	24(%rdi), %r11
	movq	184(%rdi), %rdx
	movq	192(%rdi), %rcx
	movq	200(%rdi), %rax
	movq	32(%rdi), %r9
	movq	40(%rdi), %rsi
	movq	(%r8), %rbx
	movq	8(%r8), %r10
	movq	16(%r8), %r8
	imulq	%rbx, %rdx
	addq	%r11, %rdx
	movq	%rdx, -72(%rsp)
	imulq	%r10, %rcx
	addq	%r9, %rcx
	movq	%rcx, -64(%rsp)
	imulq	%r8, %rax
	addq	%rsi, %rax
	movq	%rax, -56(%rsp)
	movl	8(%rdi), %esi
	movl	%esi, -8(%rsp)
	addq	184(%rdi), %rdx
	movq	%rdx, -48(%rsp)
	addq	192(%rdi), %rcx
	movq	%rcx, -40(%rsp)
	addq	200(%rdi), %rax
	movq	%rax, -32(%rsp)
	movq	-56(%rsp), %rax
	movq	%rax, -96(%rsp)
	jmp	.LBB0_2
.LBB0_2:
	movq	-64(%rsp), %rax
	movq	-96(%rsp), %rcx
	movq	%rcx, -112(%rsp)
	movq	%rax, -104(%rsp)
.LBB0_3:
	movq	-72(%rsp), %rax
	movq	-104(%rsp), %rcx
	movq	%rcx, -128(%rsp)
	movq	%rax, -120(%rsp)
.LBB0_4:
	movq	-120(%rsp), %rax
	movq	-48(%rsp), %rcx
	movq	-80(%rsp), %rdx
	movq	%rdx, -16(%rsp)
	movl	-8(%rsp), %edx
	movl	%edx, -20(%rsp)
	movl	$0, -8(%rsp)
	movl	-20(%rsp), %esi
	movq	-16(%rsp), %rdx
	movl	%esi, (%rdx,%rax,4)
	addq	$1, %rax
	cmpq	%rcx, %rax
	movq	%rax, -120(%rsp)
	jne	.LBB0_4
	movq	-40(%rsp), %rcx
	movq	-128(%rsp), %rax
	addq	$1, %rax
	cmpq	%rcx, %rax
	movq	%rax, -104(%rsp)
	jne	.LBB0_3
	movq	-32(%rsp), %rcx
	movq	-112(%rsp), %rax
	addq	$1, %rax
	cmpq	%rcx, %rax
	movq	%rax, -96(%rsp)
	jne	.LBB0_2
	jmp	.LBB0_8
.LBB0_8:
	popq	%rbx
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.section	".note.GNU-stack","",@progbits
