	.att_syntax
	.file	"1"
	.section	.ltext,"axl",@progbits
	.prefalign	4, .Lfunc_end0, nop
	.type	.LWG.boundaries.k,@function
.LWG.boundaries.k:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-8, %rsp
	movq	%rdi, %rax
	movq	40(%rbp), %rcx
	movq	32(%rbp), %rcx
	movq	24(%rbp), %rdx
	movq	16(%rbp), %rdi
	movq	168(%r8), %r9
	movq	176(%r8), %r10
	movq	184(%r8), %r8
	xorl	%r11d, %r11d
	testw	%si, %si
	setne	%r11b
	movq	%rdi, 8(%rax)
	movq	%r8, 48(%rax)
	movq	%r10, 32(%rax)
	movq	%rdx, 24(%rax)
	movq	%r9, 16(%rax)
	movq	%rcx, 40(%rax)
	movq	%r11, (%rax)
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end0:
	.size	.LWG.boundaries.k, .Lfunc_end0-.LWG.boundaries.k

	.section	.lrodata.cst4,"aMl",@progbits,4
	.p2align	2, 0x0
.LCPI1_0:
	.long	0x3f800000
	.section	.ltext,"axl",@progbits
	.globl	k
	.prefalign	4, .Lfunc_end1, nop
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
	andq	$-16, %rsp
	subq	$112, %rsp
	movq	%rsi, %r9
	movw	(%rdi), %r14w
	movq	8(%rdi), %rbx
	movq	%rdi, %r8
	addq	$16, %r8
	movq	184(%rdi), %rax
	movq	192(%rdi), %rcx
	movq	200(%rdi), %rsi
	movq	24(%rdi), %r10
	movq	32(%rdi), %r11
	movq	40(%rdi), %rdi
	movq	(%r9), %r15
	movq	8(%r9), %r12
	movq	16(%r9), %r13
	imulq	%r15, %rax
	addq	%r10, %rax
	imulq	%r12, %rcx
	addq	%r11, %rcx
	imulq	%r13, %rsi
	addq	%rdi, %rsi
	movq	%rdx, 40(%rsp)
	movq	%rcx, 8(%rsp)
	movq	%rax, (%rsp)
	movq	%rsi, 16(%rsp)
	movq	%rax, 24(%rsp)
	movq	$0, 32(%rsp)
	movzwl	%r14w, %esi
	movabsq	$.LWG.boundaries.k, %rax
	leaq	48(%rsp), %rdi
	movq	%rbx, %rdx
	xorl	%ecx, %ecx
	callq	*%rax
	movq	96(%rsp), %rax
	movq	88(%rsp), %rax
	movq	80(%rsp), %rax
	movq	72(%rsp), %rax
	movq	64(%rsp), %rax
	movq	48(%rsp), %rax
	movq	56(%rsp), %rcx
	testq	$1, %rax
	je	.LBB1_5
	jmp	.LBB1_2
.LBB1_2:
	xorl	%eax, %eax
	vpxor	%xmm1, %xmm1, %xmm1
	jmp	.LBB1_3
.LBB1_3:
	vmovaps	%xmm1, %xmm0
	movabsq	$.LCPI1_0, %rcx
	vmovss	(%rcx), %xmm1
	vaddss	%xmm1, %xmm0, %xmm1
	addw	$1, %ax
	cmpw	%r14w, %ax
	jne	.LBB1_3
	vmovss	%xmm0, (%rbx)
.LBB1_5:
	leaq	-40(%rbp), %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	retq
.Lfunc_end1:
	.size	k, .Lfunc_end1-k

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
