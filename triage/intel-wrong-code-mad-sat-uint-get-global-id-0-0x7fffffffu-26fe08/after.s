	.att_syntax
	.file	"1"
	.section	.ltext,"axl",@progbits
	.prefalign	4, .Lfunc_end0, nop
	.type	_Z7mad_satDv8_jS_S_,@function
_Z7mad_satDv8_jS_S_:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	pushq	%rbx
	andq	$-32, %rsp
	subq	$160, %rsp
	vmovups	%ymm2, 64(%rsp)
	vmovups	%ymm1, 32(%rsp)
	vmovups	%ymm0, (%rsp)
	vxorps	%xmm3, %xmm3, %xmm3
	vpblendd	$170, %ymm3, %ymm2, %ymm3
	vpmuludq	%ymm0, %ymm1, %ymm2
	vpaddd	%ymm2, %ymm3, %ymm0
	movabsq	$_Z3minDv4_mm, %rbx
	movl	$4294967295, %edi
	callq	*%rbx
	vxorps	%xmm1, %xmm1, %xmm1
	vpblendd	$170, %ymm1, %ymm0, %ymm0
	vmovups	%ymm0, 96(%rsp)
	vmovups	(%rsp), %ymm0
	vpsrlq	$32, %ymm0, %ymm0
	vmovups	32(%rsp), %ymm1
	vpsrlq	$32, %ymm1, %ymm1
	vmovups	64(%rsp), %ymm2
	vpsrlq	$32, %ymm2, %ymm2
	vpmuludq	%ymm0, %ymm1, %ymm0
	vpaddd	%ymm2, %ymm0, %ymm0
	movl	$4294967295, %edi
	callq	*%rbx
	vpsllq	$32, %ymm0, %ymm0
	vpor	96(%rsp), %ymm0, %ymm0
	leaq	-8(%rbp), %rsp
	popq	%rbx
	popq	%rbp
	retq
.Lfunc_end0:
	.size	_Z7mad_satDv8_jS_S_, .Lfunc_end0-_Z7mad_satDv8_jS_S_

	.prefalign	4, .Lfunc_end1, nop
	.type	_Z7mad_satjjj,@function
_Z7mad_satjjj:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-8, %rsp
	movl	%edi, %eax
	movl	%esi, %ecx
	imulq	%rax, %rcx
	movl	%edx, %eax
	addq	%rax, %rcx
	movabsq	$generic_max_uint, %rax
	movl	(%rax), %eax
	movl	%eax, %eax
	movq	%rcx, %rdx
	subq	%rax, %rdx
	cmovbq	%rcx, %rax
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end1:
	.size	_Z7mad_satjjj, .Lfunc_end1-_Z7mad_satjjj

	.section	.lrodata.cst8,"aMl",@progbits,8
	.p2align	3, 0x0
.LCPI2_0:
	.quad	-9223372036854775808
	.section	.ltext,"axl",@progbits
	.prefalign	4, .Lfunc_end2, nop
	.type	_Z3minDv4_mm,@function
_Z3minDv4_mm:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-8, %rsp
	vmovq	%rdi, %xmm1
	vpbroadcastq	%xmm1, %ymm1
	movabsq	$.LCPI2_0, %rax
	vpbroadcastq	(%rax), %ymm2
	vpxor	%ymm2, %ymm0, %ymm3
	vpxor	%ymm2, %ymm1, %ymm2
	vpcmpgtq	%ymm3, %ymm2, %ymm2
	vblendvpd	%ymm2, %ymm0, %ymm1, %ymm0
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end2:
	.size	_Z3minDv4_mm, .Lfunc_end2-_Z3minDv4_mm

	.section	.lrodata.cst32,"aMl",@progbits,32
	.p2align	5, 0x0
.LCPI3_0:
	.long	0
	.long	1
	.long	2
	.long	3
	.long	4
	.long	5
	.long	6
	.long	7
.LCPI3_1:
	.long	0
	.long	2
	.long	4
	.long	6
	.long	4
	.long	6
	.long	6
	.long	7
	.section	.lrodata.cst4,"aMl",@progbits,4
	.p2align	2, 0x0
.LCPI3_2:
	.long	2147483647
.LCPI3_3:
	.long	3428276308
.LCPI3_4:
	.long	8
	.section	.ltext,"axl",@progbits
	.globl	k
	.prefalign	4, .Lfunc_end3, nop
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
	andq	$-32, %rsp
	subq	$128, %rsp
	movq	(%rdi), %r14
	movq	16(%rdi), %rax
	movq	176(%rdi), %r12
	movq	184(%rdi), %rcx
	movq	192(%rdi), %rdx
	movq	24(%rdi), %r8
	movq	32(%rdi), %r9
	movq	(%rsi), %r10
	movq	8(%rsi), %r11
	movq	16(%rsi), %rsi
	imulq	%r10, %r12
	addq	%rax, %r12
	imulq	%r11, %rcx
	addq	%r8, %rcx
	imulq	%rsi, %rdx
	addq	%r9, %rdx
	movq	176(%rdi), %rdx
	movq	%r12, %rax
	addq	%rdx, %rax
	movq	%rax, 8(%rsp)
	movq	%rdx, %rax
	sarq	$3, %rax
	movq	%rax, %rcx
	shlq	$3, %rcx
	movq	%rcx, %rbx
	addq	%r12, %rbx
	subq	%rcx, %rdx
	movq	%rdx, (%rsp)
	cmpq	$0, %rax
	je	.LBB3_15
	movq	%r14, 16(%rsp)
	jmp	.LBB3_3
.LBB3_3:
	movq	%r14, 24(%rsp)
	jmp	.LBB3_5
.LBB3_5:
	movq	24(%rsp), %r13
	vmovq	%r12, %xmm0
	vpbroadcastq	%xmm0, %ymm2
	movabsq	$.LCPI3_0, %rax
	vmovups	(%rax), %ymm0
	xorl	%r15d, %r15d
	vmovups	%ymm2, 64(%rsp)
	jmp	.LBB3_8
.LBB3_8:
	vmovups	%ymm0, 32(%rsp)
	vmovups	32(%rsp), %ymm0
	vextracti128	$1, %ymm0, %xmm0
	vpmovsxdq	32(%rsp), %ymm1
	vpaddq	%ymm2, %ymm1, %ymm1
	vmovq	%xmm1, %r14
	movabsq	$.LCPI3_1, %rax
	vmovups	(%rax), %ymm2
	vpermd	64(%rsp), %ymm2, %ymm3
	vpaddd	%xmm3, %xmm0, %xmm0
	vpermd	%ymm1, %ymm2, %ymm1
	vinserti128	$1, %xmm0, %ymm1, %ymm0
	movabsq	$.LCPI3_2, %rax
	vpbroadcastd	(%rax), %ymm1
	movabsq	$.LCPI3_3, %rax
	vpbroadcastd	(%rax), %ymm2
	movabsq	$_Z7mad_satDv8_jS_S_, %rax
	callq	*%rax
	vmovups	64(%rsp), %ymm2
	vmovups	%ymm0, (%r13,%r14,4)
	movabsq	$.LCPI3_4, %rax
	vpbroadcastd	(%rax), %ymm0
	vmovups	32(%rsp), %ymm1
	vpaddd	%ymm0, %ymm1, %ymm1
	vmovups	%ymm1, 32(%rsp)
	vmovups	32(%rsp), %ymm0
	addl	$8, %r15d
	xorl	%eax, %eax
	testb	$1, %al
	jne	.LBB3_8
	jmp	.LBB3_10
.LBB3_10:
	movq	16(%rsp), %r14
	jmp	.LBB3_11
.LBB3_11:
	jmp	.LBB3_13
.LBB3_13:
	addq	$8, %r12
	cmpq	%rbx, %r12
	jne	.LBB3_3
	jmp	.LBB3_15
.LBB3_15:
	cmpq	$0, (%rsp)
	je	.LBB3_19
	movq	8(%rsp), %r15
	jmp	.LBB3_17
.LBB3_17:
	movabsq	$_Z7mad_satjjj, %rax
	movl	%ebx, %edi
	movl	$2147483647, %esi
	movl	$-866690988, %edx
	vzeroupper
	callq	*%rax
	movl	%eax, (%r14,%rbx,4)
	addq	$1, %rbx
	cmpq	%r15, %rbx
	jne	.LBB3_17
	jmp	.LBB3_19
.LBB3_19:
	jmp	.LBB3_20
.LBB3_20:
	leaq	-40(%rbp), %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	vzeroupper
	retq
.Lfunc_end3:
	.size	k, .Lfunc_end3-k

	.type	generic_max_uint,@object
	.section	.lrodata,"al",@progbits
	.globl	generic_max_uint
	.p2align	2, 0x0
generic_max_uint:
	.long	4294967295
	.size	generic_max_uint, 4

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
