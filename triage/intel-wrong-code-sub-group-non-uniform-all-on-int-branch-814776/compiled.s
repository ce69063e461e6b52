	.att_syntax
	.file	"1"
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
.LCPI0_0:
	.quad	0
	.quad	1
	.quad	2
	.quad	3
	.quad	4
	.quad	5
	.quad	6
	.quad	7
.LCPI0_1:
	.quad	8
	.quad	9
	.quad	10
	.quad	11
	.quad	12
	.quad	13
	.quad	14
	.quad	15
	.section	.ltext,"axl",@progbits
	.globl	_ZGVbN16v___clang_ocl_kern_imp_k
	.prefalign	4, .Lfunc_end0, nop
	.type	_ZGVbN16v___clang_ocl_kern_imp_k,@function
_ZGVbN16v___clang_ocl_kern_imp_k:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-128, %rsp
	subq	$640, %rsp
	movq	%r8, 24(%rsp)
	movq	%rcx, 32(%rsp)
	movq	%rsi, 40(%rsp)
	movq	%rdi, 48(%rsp)
	movq	32(%rbp), %rax
	movq	24(%rbp), %rax
	movq	16(%rbp), %rax
	movq	%r9, 56(%rsp)
	vmovups	%zmm1, 64(%rsp)
	vmovups	%zmm0, 128(%rsp)
	movl	$0, 376(%rsp)
	movl	$3, 372(%rsp)
.LBB0_2:
	movq	40(%rsp), %rdx
	movq	56(%rsp), %rcx
	vmovups	64(%rsp), %zmm0
	vmovups	128(%rsp), %zmm1
	movl	376(%rsp), %eax
	movl	%eax, %esi
	andl	$15, %esi
	vmovdqu64	%zmm1, 192(%rsp)
	vmovdqu64	%zmm0, 256(%rsp)
	movq	192(%rsp,%rsi,8), %rdi
	movslq	%eax, %rsi
	movq	%rdi, 384(%rsp,%rsi,8)
	addq	(%rdx), %rcx
	movl	%eax, %eax
	addq	%rcx, %rax
	cmpl	$0, %eax
	jne	.LBB0_9
	movq	48(%rsp), %rcx
	movq	40(%rsp), %rdx
	movq	32(%rsp), %rax
	movq	24(%rsp), %rdi
	movq	216(%rax), %rsi
	movq	(%rdi), %rdi
	addq	$1, %rdi
	cmpq	%rdi, %rsi
	sete	%sil
	andb	$1, %sil
	movzbl	%sil, %esi
	addq	$168, %rax
	movslq	%esi, %rsi
	imulq	$24, %rsi, %rsi
	addq	%rsi, %rax
	movq	(%rax), %rax
	xorl	%esi, %esi
	subq	%rcx, %rsi
	andq	%rax, %rsi
	subq	%rsi, %rax
	cmpq	%rsi, (%rdx)
	cmovbq	%rcx, %rax
	movl	%eax, %ecx
	movl	376(%rsp), %eax
	addl	$1, %eax
	movl	%eax, 376(%rsp)
	cmpl	%ecx, %eax
	jae	.LBB0_5
	jmp	.LBB0_2
.LBB0_5:
	movl	$0, 376(%rsp)
	movl	$1, 372(%rsp)
	movq	48(%rsp), %rcx
	movq	40(%rsp), %rdx
	movq	32(%rsp), %rax
	movq	24(%rsp), %rdi
	movq	216(%rax), %rsi
	movq	(%rdi), %rdi
	incq	%rdi
	subq	%rdi, %rsi
	sete	%sil
	movzbl	%sil, %esi
	leaq	(%rsi,%rsi,2), %rsi
	movq	168(%rax,%rsi,8), %rax
	movq	%rcx, %rsi
	negq	%rsi
	andq	%rax, %rsi
	movl	%eax, %edi
	movl	%esi, %eax
	subl	%eax, %edi
	movl	%edi, %eax
	movq	(%rdx), %rdx
	subq	%rsi, %rdx
	cmovbq	%rcx, %rax
	movl	%eax, %eax
	vpbroadcastq	%rax, %zmm0
	movabsq	$.LCPI0_0, %rax
	vmovdqu64	(%rax), %zmm1
	vpcmpgtq	%zmm1, %zmm0, %k1
	movabsq	$.LCPI0_1, %rax
	vmovdqu64	(%rax), %zmm1
	vpcmpgtq	%zmm1, %zmm0, %k0
	kunpckbw	%k1, %k0, %k0
	vpmovm2d	%k0, %zmm1
	vpxor	%xmm0, %xmm0, %xmm0
	movabsq	$_Z13sub_group_allDv16_iDv16_j, %rax
	callq	*%rax
	vmovd	%xmm0, %eax
	movl	%eax, 380(%rsp)
	movl	$0, 376(%rsp)
	movl	$2, 372(%rsp)
.LBB0_8:
.LBB0_9:
	movq	40(%rsp), %rsi
	movq	56(%rsp), %rdx
	movl	376(%rsp), %ecx
	movslq	%ecx, %rax
	movq	384(%rsp,%rax,8), %rax
	addq	(%rsi), %rdx
	movl	%ecx, %ecx
	addq	%rdx, %rcx
	movl	$1, (%rax,%rcx,4)
	movq	48(%rsp), %rcx
	movq	40(%rsp), %rdx
	movq	32(%rsp), %rax
	movq	24(%rsp), %rdi
	movq	216(%rax), %rsi
	movq	(%rdi), %rdi
	addq	$1, %rdi
	cmpq	%rdi, %rsi
	sete	%sil
	andb	$1, %sil
	movzbl	%sil, %esi
	addq	$168, %rax
	movslq	%esi, %rsi
	imulq	$24, %rsi, %rsi
	addq	%rsi, %rax
	movq	(%rax), %rax
	xorl	%esi, %esi
	subq	%rcx, %rsi
	andq	%rax, %rsi
	subq	%rsi, %rax
	cmpq	%rsi, (%rdx)
	cmovbq	%rcx, %rax
	movl	%eax, %ecx
	movl	376(%rsp), %eax
	addl	$1, %eax
	movl	%eax, 376(%rsp)
	cmpl	%ecx, %eax
	jae	.LBB0_12
	movl	372(%rsp), %eax
	subl	$3, %eax
	je	.LBB0_2
	jmp	.LBB0_8
.LBB0_12:
	movl	$0, 376(%rsp)
	movl	$0, 372(%rsp)
	movq	%rbp, %rsp
	popq	%rbp
	vzeroupper
	retq
.Lfunc_end0:
	.size	_ZGVbN16v___clang_ocl_kern_imp_k, .Lfunc_end0-_ZGVbN16v___clang_ocl_kern_imp_k

	.globl	__clang_ocl_kern_imp_k
	.prefalign	4, .Lfunc_end1, nop
	.type	__clang_ocl_kern_imp_k,@function
__clang_ocl_kern_imp_k:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-16, %rsp
	subq	$32, %rsp
	movq	%rsi, 8(%rsp)
	movq	32(%rbp), %rax
	movq	24(%rbp), %rax
	movq	16(%rbp), %rax
	movq	%r9, 16(%rsp)
	movq	%rdi, 24(%rsp)
	addq	(%rsi), %r9
	movl	%r9d, %eax
	cmpl	$0, %eax
	jne	.LBB1_3
	xorl	%eax, %eax
	movabsq	$_Z13sub_group_alli, %rax
	xorl	%edi, %edi
	callq	*%rax
.LBB1_3:
	movq	8(%rsp), %rdx
	movq	16(%rsp), %rcx
	movq	24(%rsp), %rax
	addq	(%rdx), %rcx
	movl	$1, (%rax,%rcx,4)
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end1:
	.size	__clang_ocl_kern_imp_k, .Lfunc_end1-__clang_ocl_kern_imp_k

	.prefalign	4, .Lfunc_end2, nop
	.type	_Z13sub_group_alli,@function
_Z13sub_group_alli:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-8, %rsp
	movl	%edi, %eax
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end2:
	.size	_Z13sub_group_alli, .Lfunc_end2-_Z13sub_group_alli

	.prefalign	4, .Lfunc_end3, nop
	.type	_Z13sub_group_allDv16_iDv16_j,@function
_Z13sub_group_allDv16_iDv16_j:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-8, %rsp
	vptestmd	%zmm1, %zmm1, %k1
	vptestnmd	%zmm0, %zmm0, %k0
	ktestw	%k1, %k0
	sete	%al
	movzbl	%al, %eax
	vpbroadcastd	%eax, %zmm0
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end3:
	.size	_Z13sub_group_allDv16_iDv16_j, .Lfunc_end3-_Z13sub_group_allDv16_iDv16_j

	.globl	k
	.prefalign	4, .Lfunc_end4, nop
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
	andq	$-128, %rsp
	subq	$640, %rsp
	movq	%rsp, %rbx
	movq	%rdi, 80(%rbx)
	movq	%rsi, 88(%rbx)
	movq	%rdx, 96(%rbx)
	movq	24(%rsi), %rcx
	movq	%rdi, %rax
	addq	$8, %rax
	movq	%rax, 112(%rbx)
	movq	176(%rdi), %rdx
	movq	184(%rdi), %r9
	movq	192(%rdi), %r8
	movq	(%rdi), %rax
	movq	%rax, 104(%rbx)
	movq	16(%rdi), %r13
	movq	24(%rdi), %r15
	movq	32(%rdi), %r11
	movq	(%rsi), %rax
	movq	8(%rsi), %r12
	movq	16(%rsi), %r14
	movq	%rdx, %r10
	imulq	%rax, %r10
	movq	112(%rbx), %rax
	addq	%r13, %r10
	movq	%r10, 120(%rbx)
	movq	%r9, %r10
	imulq	%r12, %r10
	addq	%r15, %r10
	movq	%r10, 128(%rbx)
	movq	%r8, %r10
	imulq	%r14, %r10
	addq	%r11, %r10
	movq	%r10, 136(%rbx)
	addq	$15, %rdx
	andq	$-16, %rdx
	imulq	%r9, %rdx
	imulq	%r8, %rdx
	xorl	%r8d, %r8d
	testq	%rcx, %rcx
	cmoveq	%rdx, %r8
	movq	%rsp, %rdx
	subq	%r8, %rdx
	andq	$-128, %rdx
	movq	%rdx, %rsp
	cmpq	$0, %rcx
	cmoveq	%rdx, %rcx
	movq	%rcx, 144(%rbx)
	movq	224(%rdi), %rcx
	movq	(%rsi), %rdx
	addq	$1, %rdx
	cmpq	%rdx, %rcx
	sete	%cl
	andb	$1, %cl
	movzbl	%cl, %edx
	movq	%rax, %rcx
	addq	$168, %rcx
	movslq	%edx, %rdx
	imulq	$24, %rdx, %rdx
	addq	%rdx, %rcx
	movq	(%rcx), %rcx
	movq	%rcx, 152(%rbx)
	movq	232(%rdi), %rcx
	movq	8(%rsi), %rdx
	addq	$1, %rdx
	cmpq	%rdx, %rcx
	sete	%cl
	andb	$1, %cl
	movzbl	%cl, %edx
	movq	%rax, %rcx
	addq	$168, %rcx
	movslq	%edx, %rdx
	imulq	$24, %rdx, %rdx
	addq	%rdx, %rcx
	addq	$8, %rcx
	movq	(%rcx), %rcx
	movq	%rcx, 160(%rbx)
	movq	240(%rdi), %rcx
	movq	16(%rsi), %rdx
	addq	$1, %rdx
	cmpq	%rdx, %rcx
	sete	%cl
	andb	$1, %cl
	movzbl	%cl, %ecx
	addq	$168, %rax
	movslq	%ecx, %rcx
	imulq	$24, %rcx, %rcx
	addq	%rcx, %rax
	addq	$16, %rax
	movq	(%rax), %rax
	movq	%rax, 168(%rbx)
	leaq	200(%rbx), %rax
	movq	%rax, 176(%rbx)
	leaq	200(%rbx), %rax
	addq	$8, %rax
	movq	%rax, 184(%rbx)
	leaq	200(%rbx), %rax
	addq	$16, %rax
	movq	%rax, 192(%rbx)
	movq	192(%rbx), %rax
	movq	184(%rbx), %rcx
	movq	176(%rbx), %rdx
	movq	$0, (%rdx)
	movq	$0, (%rcx)
	movq	$0, (%rax)
	movq	$0, 224(%rbx)
	movl	$1, 236(%rbx)
.LBB4_2:
	jmp	.LBB4_3
.LBB4_3:
	jmp	.LBB4_4
.LBB4_4:
	movq	144(%rbx), %rcx
	movq	224(%rbx), %rdx
	movq	%rdx, %rsi
	addq	$4, %rsi
	movq	%rcx, %rax
	addq	%rsi, %rax
	movq	%rax, 240(%rbx)
	movq	240(%rbx), %rax
	movq	%rax, 64(%rbx)
	addq	$0, %rdx
	addq	%rdx, %rcx
	movq	%rcx, 248(%rbx)
	movq	248(%rbx), %rcx
	movq	%rcx, 72(%rbx)
	movl	$0, (%rcx)
	movl	$2, (%rax)
.LBB4_5:
	movq	104(%rbx), %rcx
	movq	72(%rbx), %rax
	movl	(%rax), %edx
	movslq	%edx, %rax
	movq	%rcx, 384(%rbx,%rax,8)
	movslq	%edx, %rax
	movq	384(%rbx,%rax,8), %rcx
	movslq	%edx, %rax
	movslq	%edx, %rdx
	movq	%rcx, 256(%rbx,%rax,8)
	movq	72(%rbx), %rdx
	movq	176(%rbx), %rsi
	movq	112(%rbx), %rax
	movq	88(%rbx), %rdi
	movq	216(%rax), %rcx
	movq	(%rdi), %rdi
	addq	$1, %rdi
	cmpq	%rdi, %rcx
	sete	%cl
	andb	$1, %cl
	movzbl	%cl, %ecx
	addq	$168, %rax
	movslq	%ecx, %rcx
	imulq	$24, %rcx, %rcx
	addq	%rcx, %rax
	movq	(%rax), %rax
	movq	%rax, %rdi
	andq	$-16, %rdi
	subq	%rdi, %rax
	movl	$16, %ecx
	cmpq	%rdi, (%rsi)
	cmovbq	%rcx, %rax
	movl	%eax, %ecx
	movl	(%rdx), %eax
	addl	$1, %eax
	movl	%eax, (%rdx)
	cmpl	%ecx, %eax
	jae	.LBB4_8
	jmp	.LBB4_5
.LBB4_8:
	movq	64(%rbx), %rax
	movq	72(%rbx), %rcx
	movl	$0, (%rcx)
	movl	$0, (%rax)
	movq	120(%rbx), %r9
	movq	88(%rbx), %r8
	movq	112(%rbx), %rcx
	movq	56(%rbx), %rdx
	movq	136(%rbx), %rsi
	movq	128(%rbx), %rdi
	movq	144(%rbx), %r10
	movq	96(%rbx), %r11
	vmovdqu64	256(%rbx), %zmm0
	vmovdqu64	320(%rbx), %zmm1
	subq	$48, %rsp
	movq	%rsp, %rax
	movq	%r11, 32(%rax)
	movq	%r10, 24(%rax)
	movq	%rdi, (%rax)
	movq	%rsi, 8(%rax)
	movq	%rdx, 16(%rax)
	movabsq	$_ZGVbN16v___clang_ocl_kern_imp_k, %rax
	xorl	%edx, %edx
	movl	$16, %edi
	leaq	200(%rbx), %rsi
	callq	*%rax
	addq	$48, %rsp
	movq	152(%rbx), %rcx
	movq	176(%rbx), %rdx
	movq	(%rdx), %rax
	addq	$16, %rax
	movq	%rax, (%rdx)
	cmpq	%rcx, %rax
	jb	.LBB4_14
	movq	160(%rbx), %rcx
	movq	184(%rbx), %rdx
	movq	176(%rbx), %rax
	movq	$0, (%rax)
	movq	(%rdx), %rax
	addq	$1, %rax
	movq	%rax, (%rdx)
	cmpq	%rcx, %rax
	jb	.LBB4_14
	movq	168(%rbx), %rcx
	movq	192(%rbx), %rdx
	movq	184(%rbx), %rax
	movq	$0, (%rax)
	movq	(%rdx), %rax
	addq	$1, %rax
	movq	%rax, (%rdx)
	cmpq	%rcx, %rax
	jb	.LBB4_14
	movq	192(%rbx), %rax
	movq	$0, (%rax)
	movq	$0, 224(%rbx)
	movl	$0, 236(%rbx)
	jmp	.LBB4_15
.LBB4_14:
	movq	224(%rbx), %rax
	addq	$8, %rax
	movq	%rax, 224(%rbx)
	jmp	.LBB4_2
.LBB4_15:
	jmp	.LBB4_16
.LBB4_16:
	movq	144(%rbx), %rcx
	movq	224(%rbx), %rdx
	movq	%rdx, %rsi
	addq	$4, %rsi
	movq	%rcx, %rax
	addq	%rsi, %rax
	movq	%rax, 240(%rbx)
	movq	240(%rbx), %rax
	addq	$0, %rdx
	addq	%rdx, %rcx
	movq	%rcx, 248(%rbx)
	movq	248(%rbx), %rcx
	movl	$0, (%rcx)
	movl	$1, (%rax)
	leaq	-40(%rbp), %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	vzeroupper
	retq
.Lfunc_end4:
	.size	k, .Lfunc_end4-k

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
