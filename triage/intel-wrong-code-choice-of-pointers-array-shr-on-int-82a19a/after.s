	.att_syntax
	.file	"1"
	.section	.lrodata.cst32,"aMl",@progbits,32
	.p2align	5, 0x0
.LCPI0_0:
	.long	0
	.long	1
	.long	2
	.long	3
	.long	4
	.long	5
	.long	6
	.long	7
	.section	.lrodata.cst8,"aMl",@progbits,8
	.p2align	3, 0x0
.LCPI0_1:
	.quad	1073741823
.LCPI0_2:
	.quad	4
	.section	.lrodata.cst4,"aMl",@progbits,4
	.p2align	2, 0x0
.LCPI0_3:
	.long	8
	.section	.ltext,"axl",@progbits
	.globl	k
	.prefalign	4, .Lfunc_end0, nop
	.type	k,@function
k:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	pushq	%r14
	pushq	%rbx
	andq	$-32, %rsp
	subq	$160, %rsp
	movq	(%rdi), %rax
	movq	16(%rdi), %rcx
	movq	176(%rdi), %r8
	movq	184(%rdi), %rdx
	movq	192(%rdi), %r9
	movq	24(%rdi), %r10
	movq	32(%rdi), %r11
	movq	(%rsi), %rbx
	movq	8(%rsi), %r14
	movq	16(%rsi), %rsi
	imulq	%rbx, %r8
	addq	%rcx, %r8
	imulq	%r14, %rdx
	addq	%r10, %rdx
	imulq	%rsi, %r9
	addq	%r11, %r9
	movq	176(%rdi), %rsi
	movq	%r8, %rcx
	addq	%rsi, %rcx
	movq	%rsi, %rdi
	sarq	$3, %rdi
	movq	%rdi, %r9
	shlq	$3, %r9
	movq	%r9, %rdx
	addq	%r8, %rdx
	subq	%r9, %rsi
	cmpq	$0, %rdi
	je	.LBB0_15
	jmp	.LBB0_3
.LBB0_3:
	movq	%rax, 24(%rsp)
	leaq	32(%rsp), %rdi
	vmovq	%rdi, %xmm0
	vpbroadcastq	%xmm0, %ymm0
	jmp	.LBB0_5
.LBB0_5:
	movq	24(%rsp), %rdi
	vmovq	%r8, %xmm1
	vpbroadcastq	%xmm1, %ymm1
	movabsq	$.LCPI0_0, %r9
	vmovups	(%r9), %ymm2
	xorl	%r9d, %r9d
	leaq	96(%rsp), %r10
	jmp	.LBB0_8
.LBB0_8:
	vpmovsxdq	%xmm2, %ymm3
	vextracti128	$1, %ymm2, %xmm4
	vpmovsxdq	%xmm4, %ymm4
	vpaddq	%ymm1, %ymm4, %ymm4
	vpaddq	%ymm1, %ymm3, %ymm3
	vmovq	%xmm3, %r11
	vshufps	$136, %ymm4, %ymm3, %ymm5
	vpermq	$216, %ymm5, %ymm5
	vmovups	%ymm5, (%r10)
	vxorps	%xmm5, %xmm5, %xmm5
	vpcmpeqq	%ymm5, %ymm4, %ymm6
	vpcmpeqq	%ymm5, %ymm3, %ymm5
	vpsrlq	$2, %ymm4, %ymm4
	vpsrlq	$2, %ymm3, %ymm3
	movabsq	$.LCPI0_1, %rbx
	vpbroadcastq	(%rbx), %ymm7
	vpand	%ymm7, %ymm3, %ymm3
	vpand	%ymm7, %ymm4, %ymm4
	vpsllq	$5, %ymm4, %ymm4
	leaq	32(%rsp), %rbx
	vmovq	%rbx, %xmm7
	vpbroadcastq	%xmm7, %ymm7
	vpaddq	%ymm4, %ymm7, %ymm4
	vpsllq	$5, %ymm3, %ymm3
	vpaddq	%ymm3, %ymm7, %ymm3
	vblendvpd	%ymm5, %ymm0, %ymm3, %ymm3
	vblendvpd	%ymm6, %ymm0, %ymm4, %ymm4
	movabsq	$.LCPI0_2, %rbx
	vpbroadcastq	(%rbx), %ymm5
	vpaddq	%ymm5, %ymm4, %ymm4
	vpaddq	%ymm5, %ymm3, %ymm3
	vmovq	%xmm3, %rbx
	movl	$0, (%rbx)
	vpextrq	$1, %xmm3, %rbx
	movl	$0, (%rbx)
	vextracti128	$1, %ymm3, %xmm3
	vmovq	%xmm3, %rbx
	movl	$0, (%rbx)
	vpextrq	$1, %xmm3, %rbx
	movl	$0, (%rbx)
	vmovq	%xmm4, %rbx
	movl	$0, (%rbx)
	vpextrq	$1, %xmm4, %rbx
	movl	$0, (%rbx)
	vextracti128	$1, %ymm4, %xmm3
	vmovq	%xmm3, %rbx
	movl	$0, (%rbx)
	vpextrq	$1, %xmm3, %rbx
	movl	$0, (%rbx)
	vmovups	(%r10), %ymm3
	vmovups	%ymm3, (%rdi,%r11,4)
	movabsq	$.LCPI0_3, %r11
	vpbroadcastd	(%r11), %ymm3
	vpaddd	%ymm3, %ymm2, %ymm2
	addl	$8, %r9d
	xorl	%r11d, %r11d
	testb	$1, %r11b
	jne	.LBB0_8
	jmp	.LBB0_11
.LBB0_11:
	jmp	.LBB0_13
.LBB0_13:
	addq	$8, %r8
	cmpq	%rdx, %r8
	jne	.LBB0_3
	jmp	.LBB0_15
.LBB0_15:
	cmpq	$0, %rsi
	je	.LBB0_19
	jmp	.LBB0_17
.LBB0_17:
	movl	%edx, 20(%rsp)
	movq	%rdx, %rsi
	shrq	$2, %rsi
	andq	$1073741823, %rsi
	leaq	12(%rsp), %rdi
	shlq	$2, %rsi
	addq	%rsi, %rdi
	leaq	12(%rsp), %rsi
	cmpq	$0, %rdx
	cmoveq	%rsi, %rdi
	movl	$0, 4(%rdi)
	movl	20(%rsp), %esi
	movl	%esi, (%rax,%rdx,4)
	addq	$1, %rdx
	cmpq	%rcx, %rdx
	jne	.LBB0_17
	jmp	.LBB0_19
.LBB0_19:
	jmp	.LBB0_20
.LBB0_20:
	leaq	-16(%rbp), %rsp
	popq	%rbx
	popq	%r14
	popq	%rbp
	vzeroupper
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
