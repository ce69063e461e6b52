	.att_syntax
	.file	""
	.section	.ltext,"axl",@progbits
	.globl	__clang_ocl_kern_imp_k
	.prefalign	4, .Lfunc_end0, nop
	.type	__clang_ocl_kern_imp_k,@function
__clang_ocl_kern_imp_k:
	endbr64
	subq	$24, %rsp
	movq	%rdi, 16(%rsp)
	xorl	%eax, %eax
	movabsq	$_Z19sub_group_broadcastjj, %rax
	movl	$1, %edi
	xorl	%esi, %esi
	callq	*%rax
	movl	%eax, 12(%rsp)
	movl	12(%rsp), %ecx
	movq	16(%rsp), %rax
	movl	%ecx, (%rax)
	addq	$24, %rsp
	retq
.Lfunc_end0:
	.size	__clang_ocl_kern_imp_k, .Lfunc_end0-__clang_ocl_kern_imp_k

	.prefalign	4, .Lfunc_end1, nop
	.type	_Z19sub_group_broadcastjj,@function
_Z19sub_group_broadcastjj:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-8, %rsp
	xorl	%eax, %eax
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end1:
	.size	_Z19sub_group_broadcastjj, .Lfunc_end1-_Z19sub_group_broadcastjj

	.globl	k
	.prefalign	4, .Lfunc_end2, nop
	.type	k,@function
k:
	endbr64
	pushq	%r15
	pushq	%r14
	pushq	%rbx
	subq	$192, %rsp
	movq	%rdi, 96(%rsp)
	movq	%rsi, 104(%rsp)
	movq	%rdx, 112(%rsp)
	movq	(%rdi), %rax
	movq	%rax, 120(%rsp)
	movq	16(%rdi), %r14
	movq	%rdi, %rcx
	addq	$8, %rcx
	movq	%rcx, 128(%rsp)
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
	movq	%r8, 136(%rsp)
	imulq	%rbx, %rdx
	addq	%r11, %rdx
	movq	%rdx, 144(%rsp)
	imulq	%r10, %rax
	addq	%r9, %rax
	movq	%rax, 152(%rsp)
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
	movq	%r8, 160(%rsp)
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
	movq	%rdx, 168(%rsp)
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
	movq	%rax, 176(%rsp)
	movq	152(%rsp), %rax
	movq	%rax, 88(%rsp)
	jmp	.LBB2_2
.LBB2_2:
	movq	144(%rsp), %rax
	movq	88(%rsp), %rcx
	movq	%rcx, 72(%rsp)
	movq	%rax, 80(%rsp)
.LBB2_3:
	movq	136(%rsp), %rax
	movq	80(%rsp), %rcx
	movq	%rcx, 56(%rsp)
	movq	%rax, 64(%rsp)
.LBB2_4:
	movq	64(%rsp), %rdi
	movq	144(%rsp), %r9
	movq	136(%rsp), %r8
	movq	104(%rsp), %rcx
	movq	128(%rsp), %rdx
	movq	40(%rsp), %rsi
	movq	152(%rsp), %r10
	movq	112(%rsp), %r11
	movq	120(%rsp), %rax
	movq	%rdi, 48(%rsp)
	movq	%rax, 184(%rsp)
	movq	184(%rsp), %rdi
	xorl	%eax, %eax
	movq	%rsp, %rax
	movq	%r11, 24(%rax)
	movq	%r10, (%rax)
	movq	%rsi, 8(%rax)
	movq	$0, 16(%rax)
	movabsq	$__clang_ocl_kern_imp_k, %rax
	xorl	%esi, %esi
	callq	*%rax
	movq	48(%rsp), %rax
	movq	160(%rsp), %rcx
	addq	$1, %rax
	cmpq	%rcx, %rax
	movq	%rax, 64(%rsp)
	jne	.LBB2_4
	movq	168(%rsp), %rcx
	movq	56(%rsp), %rax
	addq	$1, %rax
	cmpq	%rcx, %rax
	movq	%rax, 80(%rsp)
	jne	.LBB2_3
	movq	176(%rsp), %rcx
	movq	72(%rsp), %rax
	addq	$1, %rax
	cmpq	%rcx, %rax
	movq	%rax, 88(%rsp)
	jne	.LBB2_2
	jmp	.LBB2_8
.LBB2_8:
	addq	$192, %rsp
	popq	%rbx
	popq	%r14
	popq	%r15
	retq
.Lfunc_end2:
	.size	k, .Lfunc_end2-k

	.section	".note.GNU-stack","",@progbits
