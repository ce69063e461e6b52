	.att_syntax
	.file	""
	.section	.ltext,"axl",@progbits
	.globl	__clang_ocl_kern_imp_k
	.prefalign	4, .Lfunc_end0, nop
	.type	__clang_ocl_kern_imp_k,@function
__clang_ocl_kern_imp_k:
	endbr64
	movq	32(%rsp), %rax
	movq	24(%rsp), %rax
	movq	16(%rsp), %rax
	movq	8(%rsp), %rcx
	movq	(%rdx), %rax
	movq	%rax, -24(%rsp)
	addq	%rcx, %rax
	movq	%rax, -8(%rsp)
	movq	%rdi, -16(%rsp)
	movl	%esi, %edx
	movq	-16(%rsp), %rax
	movb	$1, %sil
	xorl	%ecx, %ecx
	testb	$1, %sil
	cmovneq	-8(%rsp), %rcx
	movl	%edx, (%rax,%rcx,4)
	retq
.Lfunc_end0:
	.size	__clang_ocl_kern_imp_k, .Lfunc_end0-__clang_ocl_kern_imp_k

	.globl	k
	.prefalign	4, .Lfunc_end1, nop
	.type	k,@function
k:
	endbr64
	pushq	%rbp
	pushq	%r15
	pushq	%r14
	pushq	%r13
	pushq	%r12
	pushq	%rbx
	subq	$328, %rsp
	movq	%rsi, %r8
	movq	%rdi, %rsi
	movq	%rsi, 160(%rsp)
	movq	%r8, 168(%rsp)
	movq	%rdx, 176(%rsp)
	movq	(%rsi), %rax
	movq	%rax, 184(%rsp)
	movq	16(%rsi), %r14
	movq	%rsi, %rdi
	addq	$8, %rdi
	movq	%rdi, 192(%rsp)
	movq	176(%rsi), %rdx
	movq	184(%rsi), %rcx
	movq	192(%rsi), %rax
	movq	24(%rsi), %r11
	movq	32(%rsi), %r9
	movq	(%r8), %r15
	movq	8(%r8), %rbx
	movq	16(%r8), %r10
	imulq	%r15, %rdx
	addq	%r14, %rdx
	movq	%rdx, 200(%rsp)
	imulq	%rbx, %rcx
	addq	%r11, %rcx
	movq	%rcx, 208(%rsp)
	imulq	%r10, %rax
	addq	%r9, %rax
	movq	%rax, 216(%rsp)
	leaq	304(%rsp), %r9
	movq	%r9, 224(%rsp)
	leaq	304(%rsp), %r9
	addq	$8, %r9
	movq	%r9, 232(%rsp)
	leaq	304(%rsp), %r9
	addq	$16, %r9
	movq	%r9, 240(%rsp)
	movq	224(%rsi), %r9
	movq	(%r8), %r10
	addq	$1, %r10
	cmpq	%r10, %r9
	sete	%r9b
	andb	$1, %r9b
	movzbl	%r9b, %r9d
	movq	%rdi, %r10
	addq	$168, %r10
	movslq	%r9d, %r9
	imulq	$24, %r9, %r9
	addq	%r9, %r10
	movq	%rdx, %r9
	addq	(%r10), %r9
	movq	%r9, 248(%rsp)
	movq	232(%rsi), %r9
	movq	8(%r8), %r10
	addq	$1, %r10
	cmpq	%r10, %r9
	sete	%r9b
	andb	$1, %r9b
	movzbl	%r9b, %r9d
	movq	%rdi, %r10
	addq	$168, %r10
	movslq	%r9d, %r9
	imulq	$24, %r9, %r9
	addq	%r9, %r10
	addq	$8, %r10
	movq	%rcx, %r9
	addq	(%r10), %r9
	movq	%r9, 256(%rsp)
	movq	240(%rsi), %rsi
	movq	16(%r8), %r8
	addq	$1, %r8
	cmpq	%r8, %rsi
	sete	%sil
	andb	$1, %sil
	movzbl	%sil, %esi
	addq	$168, %rdi
	movslq	%esi, %rsi
	imulq	$24, %rsi, %rsi
	addq	%rsi, %rdi
	addq	$16, %rdi
	movq	%rax, %rsi
	addq	(%rdi), %rsi
	movq	%rsi, 264(%rsp)
	subq	%rdx, %rdx
	movq	%rdx, 272(%rsp)
	subq	%rcx, %rcx
	movq	%rcx, 280(%rsp)
	subq	%rax, %rax
	movq	%rax, 288(%rsp)
	movq	288(%rsp), %rax
	movq	216(%rsp), %rcx
	movq	%rcx, 144(%rsp)
	movq	%rax, 152(%rsp)
	jmp	.LBB1_2
.LBB1_2:
	movq	280(%rsp), %rax
	movq	208(%rsp), %rcx
	movq	144(%rsp), %rdx
	movq	152(%rsp), %rsi
	movq	%rsi, 112(%rsp)
	movq	%rdx, 120(%rsp)
	movq	%rcx, 128(%rsp)
	movq	%rax, 136(%rsp)
.LBB1_3:
	movq	272(%rsp), %rax
	movq	200(%rsp), %rcx
	movq	128(%rsp), %rdx
	movq	136(%rsp), %rsi
	movq	%rsi, 80(%rsp)
	movq	%rdx, 88(%rsp)
	movq	%rcx, 96(%rsp)
	movq	%rax, 104(%rsp)
.LBB1_4:
	movq	104(%rsp), %r13
	movq	96(%rsp), %rbp
	movq	168(%rsp), %r9
	movq	192(%rsp), %r8
	movq	56(%rsp), %rcx
	movq	216(%rsp), %rdx
	movq	200(%rsp), %rsi
	movq	208(%rsp), %r10
	movq	176(%rsp), %r11
	movq	240(%rsp), %rax
	movq	112(%rsp), %rbx
	movq	232(%rsp), %r14
	movq	80(%rsp), %r15
	movq	224(%rsp), %r12
	movq	184(%rsp), %rdi
	movq	%r13, 72(%rsp)
	movq	%rbp, 64(%rsp)
	movq	%rdi, 296(%rsp)
	movq	296(%rsp), %rdi
	movq	%r13, (%r12)
	movq	%r15, (%r14)
	movq	%rbx, (%rax)
	xorl	%eax, %eax
	movq	%rsp, %rax
	movq	%r11, 40(%rax)
	movq	%r10, 8(%rax)
	movq	%rsi, (%rax)
	movq	%rdx, 16(%rax)
	movq	%rcx, 24(%rax)
	movq	$0, 32(%rax)
	movabsq	$__clang_ocl_kern_imp_k, %rax
	xorl	%ecx, %ecx
	movl	$1, %esi
	leaq	304(%rsp), %rdx
	callq	*%rax
	movq	64(%rsp), %rcx
	movq	72(%rsp), %rax
	movq	248(%rsp), %rdx
	addq	$1, %rcx
	addq	$1, %rax
	cmpq	%rdx, %rcx
	movq	%rcx, 96(%rsp)
	movq	%rax, 104(%rsp)
	jne	.LBB1_4
	movq	256(%rsp), %rdx
	movq	80(%rsp), %rax
	movq	88(%rsp), %rcx
	addq	$1, %rcx
	addq	$1, %rax
	cmpq	%rdx, %rcx
	movq	%rcx, 128(%rsp)
	movq	%rax, 136(%rsp)
	jne	.LBB1_3
	movq	264(%rsp), %rdx
	movq	112(%rsp), %rax
	movq	120(%rsp), %rcx
	addq	$1, %rcx
	addq	$1, %rax
	cmpq	%rdx, %rcx
	movq	%rcx, 144(%rsp)
	movq	%rax, 152(%rsp)
	jne	.LBB1_2
	jmp	.LBB1_8
.LBB1_8:
	addq	$328, %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	retq
.Lfunc_end1:
	.size	k, .Lfunc_end1-k

	.section	".note.GNU-stack","",@progbits
