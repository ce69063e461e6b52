	.att_syntax
	.file	"1"
	.section	.ltext,"axl",@progbits
	.globl	__clang_ocl_kern_imp_k
	.prefalign	4, .Lfunc_end0, nop
	.type	__clang_ocl_kern_imp_k,@function
__clang_ocl_kern_imp_k:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-8, %rsp
	subq	$32, %rsp
	movq	%rdx, 8(%rsp)
	movq	%rdi, 24(%rsp)
	movl	%esi, 20(%rsp)
	movabsq	$k.tile, %rax
	movl	$1, (%rax)
	cmpl	$0, 20(%rsp)
	je	.LBB0_2
	movq	8(%rsp), %rax
	movq	%rax, (%rsp)
	jmp	.LBB0_3
.LBB0_2:
	movq	8(%rsp), %rax
	movq	%rax, (%rsp)
	jmp	.LBB0_3
.LBB0_3:
	movq	(%rsp), %rax
	movl	(%rax), %ecx
	movq	24(%rsp), %rax
	movl	%ecx, (%rax)
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end0:
	.size	__clang_ocl_kern_imp_k, .Lfunc_end0-__clang_ocl_kern_imp_k

	.globl	k
	.prefalign	4, .Lfunc_end1, nop
	.type	k,@function
k:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	pushq	%r15
	pushq	%r14
	pushq	%rbx
	andq	$-128, %rsp
	subq	$384, %rsp
	movq	%rsp, %rbx
	movq	%rsi, %r8
	movq	%rdi, 136(%rbx)
	movq	%r8, 144(%rbx)
	movq	%rdx, 152(%rbx)
	movq	24(%r8), %rax
	xorl	%ecx, %ecx
	testq	%rax, %rax
	movq	(%rdi), %rdx
	movq	%rdx, 160(%rbx)
	movl	8(%rdi), %edx
	movl	%edx, 172(%rbx)
	movl	%ecx, %edx
	movl	$384, %ecx
	cmoveq	%rcx, %rdx
	movq	%rsp, %rcx
	subq	%rdx, %rcx
	andq	$-128, %rcx
	testq	%rax, %rax
	movq	%rcx, %rsp
	cmoveq	%rcx, %rax
	subq	$-128, %rax
	movq	%rax, 176(%rbx)
	movq	%rdi, %rax
	addq	$16, %rax
	movq	%rax, 184(%rbx)
	movq	184(%rdi), %rdx
	movq	192(%rdi), %rcx
	movq	200(%rdi), %rax
	movq	24(%rdi), %r11
	movq	32(%rdi), %r9
	movq	40(%rdi), %rsi
	movq	(%r8), %r14
	movq	8(%r8), %r10
	movq	16(%r8), %r8
	imulq	%r14, %rdx
	addq	%r11, %rdx
	movq	%rdx, 192(%rbx)
	imulq	%r10, %rcx
	addq	%r9, %rcx
	movq	%rcx, 200(%rbx)
	imulq	%r8, %rax
	addq	%rsi, %rax
	movq	%rax, 208(%rbx)
	addq	184(%rdi), %rdx
	movq	%rdx, 216(%rbx)
	addq	192(%rdi), %rcx
	movq	%rcx, 224(%rbx)
	addq	200(%rdi), %rax
	movq	%rax, 232(%rbx)
	movq	208(%rbx), %rax
	movq	%rax, 128(%rbx)
	jmp	.LBB1_2
.LBB1_2:
	movq	200(%rbx), %rax
	movq	128(%rbx), %rcx
	movq	%rcx, 112(%rbx)
	movq	%rax, 120(%rbx)
.LBB1_3:
	movq	192(%rbx), %rax
	movq	120(%rbx), %rcx
	movq	%rcx, 96(%rbx)
	movq	%rax, 104(%rbx)
.LBB1_4:
	movq	104(%rbx), %rdi
	movq	192(%rbx), %r9
	movq	144(%rbx), %r8
	movq	184(%rbx), %rcx
	movq	176(%rbx), %rdx
	movq	80(%rbx), %r10
	movq	208(%rbx), %r11
	movq	200(%rbx), %r14
	movq	152(%rbx), %r15
	movl	172(%rbx), %eax
	movq	160(%rbx), %rsi
	movq	%rdi, 88(%rbx)
	movq	%rsi, 248(%rbx)
	movl	%eax, 244(%rbx)
	movq	248(%rbx), %rdi
	movl	244(%rbx), %esi
	subq	$48, %rsp
	movq	%rsp, %rax
	movq	%r15, 32(%rax)
	movq	%r14, (%rax)
	movq	%r11, 8(%rax)
	movq	%r10, 16(%rax)
	movq	$0, 24(%rax)
	movabsq	$__clang_ocl_kern_imp_k, %rax
	callq	*%rax
	movq	88(%rbx), %rax
	movq	216(%rbx), %rcx
	addq	$48, %rsp
	addq	$1, %rax
	cmpq	%rcx, %rax
	movq	%rax, 104(%rbx)
	jne	.LBB1_4
	movq	224(%rbx), %rcx
	movq	96(%rbx), %rax
	addq	$1, %rax
	cmpq	%rcx, %rax
	movq	%rax, 120(%rbx)
	jne	.LBB1_3
	movq	232(%rbx), %rcx
	movq	112(%rbx), %rax
	addq	$1, %rax
	cmpq	%rcx, %rax
	movq	%rax, 128(%rbx)
	jne	.LBB1_2
	jmp	.LBB1_8
.LBB1_8:
	leaq	-24(%rbp), %rsp
	popq	%rbx
	popq	%r14
	popq	%r15
	popq	%rbp
	retq
.Lfunc_end1:
	.size	k, .Lfunc_end1-k

	.type	k.tile,@object
	.section	.lbss,"awl",@nobits
	.p2align	2, 0x0
k.tile:
	.zero	4
	.size	k.tile, 4

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
