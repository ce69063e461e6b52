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
	testl	%esi, %esi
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

	.section	.lrodata.cst32,"aMl",@progbits,32
	.p2align	5, 0x0
.LCPI1_0:
	.quad	0
	.quad	1
	.quad	2
	.quad	3
	.section	.lrodata.cst8,"aMl",@progbits,8
	.p2align	3, 0x0
.LCPI1_1:
	.quad	4
.LCPI1_2:
	.quad	3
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
	movl	(%rdi), %r14d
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
	movabsq	$.LWG.boundaries.k, %rax
	leaq	48(%rsp), %rdi
	movl	%r14d, %esi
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
	je	.LBB1_18
	jmp	.LBB1_2
.LBB1_2:
	movl	%r14d, %eax
	jmp	.LBB1_4
.LBB1_4:
	movabsq	$4294967292, %rcx
	movq	%rax, %rsi
	andq	%rcx, %rsi
	xorl	%edx, %edx
	cmpq	%rsi, %rdx
	je	.LBB1_11
	jmp	.LBB1_6
.LBB1_6:
	movabsq	$.LCPI1_0, %rcx
	vmovups	(%rcx), %ymm1
	movl	%eax, %ecx
	andl	$-4, %ecx
	xorl	%edx, %edx
	jmp	.LBB1_7
.LBB1_7:
	movabsq	$.LCPI1_1, %rsi
	vpbroadcastq	(%rsi), %ymm0
	vpaddq	%ymm0, %ymm1, %ymm0
	addq	$4, %rdx
	vmovq	%xmm1, %rsi
	movq	2(%rbx,%rsi,2), %rsi
	movabsq	$.LCPI1_2, %rdi
	vpbroadcastq	(%rdi), %ymm2
	vpaddq	%ymm2, %ymm1, %ymm1
	vxorps	%xmm2, %xmm2, %xmm2
	vpblendd	$170, %ymm2, %ymm1, %ymm1
	vpaddq	%ymm1, %ymm1, %ymm1
	vmovq	%rbx, %xmm2
	vpbroadcastq	%xmm2, %ymm2
	vpaddq	%ymm1, %ymm2, %ymm1
	vmovq	%xmm1, %rdi
	movw	%si, (%rdi)
	movl	%esi, %edi
	shrl	$16, %edi
	vpextrq	$1, %xmm1, %r8
	movw	%di, (%r8)
	movq	%rsi, %rdi
	shrq	$32, %rdi
	vextracti128	$1, %ymm1, %xmm1
	vmovq	%xmm1, %r8
	movw	%di, (%r8)
	shrq	$48, %rsi
	vpextrq	$1, %xmm1, %rdi
	movw	%si, (%rdi)
	cmpq	%rcx, %rdx
	vmovaps	%ymm0, %ymm1
	jb	.LBB1_7
	movq	%rcx, %rdx
	shlq	$0, %rdx
	addq	$0, %rdx
	jmp	.LBB1_10
.LBB1_10:
	cmpq	%rcx, %rax
	je	.LBB1_14
.LBB1_11:
	movq	%rdx, %rcx
	jmp	.LBB1_15
.LBB1_13:
	jmp	.LBB1_14
.LBB1_14:
	jmp	.LBB1_16
.LBB1_15:
	addq	$1, %rcx
	movw	2(%rbx,%rdx,2), %si
	addq	$3, %rdx
	movabsq	$4294967295, %rdi
	andq	%rdi, %rdx
	movw	%si, (%rbx,%rdx,2)
	cmpq	%rax, %rcx
	movq	%rcx, %rdx
	je	.LBB1_13
	jmp	.LBB1_15
.LBB1_16:
	jmp	.LBB1_17
.LBB1_17:
	jmp	.LBB1_18
.LBB1_18:
	leaq	-40(%rbp), %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	vzeroupper
	retq
.Lfunc_end1:
	.size	k, .Lfunc_end1-k

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
