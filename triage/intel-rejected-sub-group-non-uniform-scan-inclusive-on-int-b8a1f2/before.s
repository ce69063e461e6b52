	.att_syntax
	.file	"1"
	.section	.ltext,"axl",@progbits
	.prefalign	4, .Lfunc_end0, nop
	.type	_Z47sub_group_non_uniform_scan_inclusive_logical_ori,@function
_Z47sub_group_non_uniform_scan_inclusive_logical_ori:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-8, %rsp
	movl	%edi, %eax
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end0:
	.size	_Z47sub_group_non_uniform_scan_inclusive_logical_ori, .Lfunc_end0-_Z47sub_group_non_uniform_scan_inclusive_logical_ori

	.section	.lrodata.cst16,"aMl",@progbits,16
	.p2align	4, 0x0
.LCPI1_0:
	.quad	-9223372036854775808
	.quad	-9223372036854775808
.LCPI1_1:
	.quad	-9223372036854775778
	.quad	-9223372036854775777
.LCPI1_2:
	.quad	-9223372036854775780
	.quad	-9223372036854775779
.LCPI1_3:
	.quad	-9223372036854775782
	.quad	-9223372036854775781
.LCPI1_4:
	.quad	-9223372036854775784
	.quad	-9223372036854775783
.LCPI1_5:
	.quad	-9223372036854775786
	.quad	-9223372036854775785
.LCPI1_6:
	.quad	-9223372036854775788
	.quad	-9223372036854775787
.LCPI1_7:
	.quad	-9223372036854775790
	.quad	-9223372036854775789
.LCPI1_8:
	.quad	-9223372036854775792
	.quad	-9223372036854775791
.LCPI1_9:
	.quad	-9223372036854775794
	.quad	-9223372036854775793
.LCPI1_10:
	.quad	-9223372036854775796
	.quad	-9223372036854775795
.LCPI1_11:
	.quad	-9223372036854775798
	.quad	-9223372036854775797
.LCPI1_12:
	.quad	-9223372036854775800
	.quad	-9223372036854775799
.LCPI1_13:
	.quad	-9223372036854775802
	.quad	-9223372036854775801
.LCPI1_14:
	.quad	-9223372036854775804
	.quad	-9223372036854775803
.LCPI1_15:
	.quad	-9223372036854775806
	.quad	-9223372036854775805
.LCPI1_16:
	.quad	-9223372036854775808
	.quad	-9223372036854775807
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
	pushq	%rbx
	andq	$-128, %rsp
	subq	$256, %rsp
	movq	168(%rdi), %r9
	movq	176(%rdi), %rax
	movq	184(%rdi), %rcx
	movq	8(%rdi), %rdx
	movq	16(%rdi), %r8
	movq	24(%rdi), %r10
	movq	(%rsi), %r11
	movq	8(%rsi), %rbx
	movq	16(%rsi), %r14
	imulq	%r11, %r9
	addq	%rdx, %r9
	imulq	%rbx, %rax
	addq	%r8, %rax
	imulq	%r14, %rcx
	addq	%r10, %rcx
	movq	216(%rdi), %rdx
	movq	(%rsi), %r8
	addq	$1, %r8
	cmpq	%r8, %rdx
	sete	%dl
	andb	$1, %dl
	movzbl	%dl, %edx
	movq	%rdi, %r8
	addq	$168, %r8
	movslq	%edx, %rdx
	imulq	$24, %rdx, %rdx
	addq	%rdx, %r8
	movq	(%r8), %r10
	movq	%r9, %rdx
	addq	%r10, %rdx
	movq	224(%rdi), %r8
	movq	8(%rsi), %r11
	addq	$1, %r11
	cmpq	%r11, %r8
	sete	%r8b
	andb	$1, %r8b
	movzbl	%r8b, %r8d
	movq	%rdi, %r11
	addq	$168, %r11
	movslq	%r8d, %r8
	imulq	$24, %r8, %r8
	addq	%r8, %r11
	addq	$8, %r11
	movq	%rax, %r8
	addq	(%r11), %r8
	movq	232(%rdi), %r11
	movq	16(%rsi), %rsi
	addq	$1, %rsi
	cmpq	%rsi, %r11
	sete	%sil
	andb	$1, %sil
	movzbl	%sil, %esi
	addq	$168, %rdi
	movslq	%esi, %rsi
	imulq	$24, %rsi, %rsi
	addq	%rsi, %rdi
	addq	$16, %rdi
	movq	%rcx, %rsi
	addq	(%rdi), %rsi
	movq	%r10, %r11
	sarq	$5, %r11
	movq	%r11, %rbx
	shlq	$5, %rbx
	movq	%rbx, %rdi
	addq	%r9, %rdi
	subq	%rbx, %r10
	cmpq	$0, %r11
	je	.LBB1_11
	movq	%rcx, %r11
	jmp	.LBB1_3
.LBB1_3:
	movq	%rax, %rbx
.LBB1_4:
	movq	%r9, %r14
.LBB1_5:
	xorl	%r15d, %r15d
.LBB1_6:
	addl	$1, %r15d
	cmpl	$32, %r15d
	jb	.LBB1_6
	addq	$32, %r14
	cmpq	%rdi, %r14
	jl	.LBB1_5
	addq	$1, %rbx
	cmpq	%r8, %rbx
	jl	.LBB1_4
	addq	$1, %r11
	cmpq	%rsi, %r11
	jl	.LBB1_3
	jmp	.LBB1_11
.LBB1_11:
	cmpq	$0, %r10
	je	.LBB1_24
	movq	%r10, %xmm0
	pshufd	$68, %xmm0, %xmm0
	movabsq	$.LCPI1_0, %r9
	movups	(%r9), %xmm1
	pxor	%xmm1, %xmm0
	movabsq	$.LCPI1_1, %r9
	movups	(%r9), %xmm1
	movaps	%xmm0, %xmm2
	pcmpgtq	%xmm1, %xmm2
	movabsq	$.LCPI1_2, %r9
	movups	(%r9), %xmm3
	movaps	%xmm0, %xmm1
	pcmpgtq	%xmm3, %xmm1
	packssdw	%xmm2, %xmm1
	movabsq	$.LCPI1_3, %r9
	movups	(%r9), %xmm2
	movaps	%xmm0, %xmm3
	pcmpgtq	%xmm2, %xmm3
	movabsq	$.LCPI1_4, %r9
	movups	(%r9), %xmm4
	movaps	%xmm0, %xmm2
	pcmpgtq	%xmm4, %xmm2
	packssdw	%xmm3, %xmm2
	movabsq	$.LCPI1_5, %r9
	movups	(%r9), %xmm3
	movaps	%xmm0, %xmm4
	pcmpgtq	%xmm3, %xmm4
	movabsq	$.LCPI1_6, %r9
	movups	(%r9), %xmm5
	movaps	%xmm0, %xmm3
	pcmpgtq	%xmm5, %xmm3
	packssdw	%xmm4, %xmm3
	movabsq	$.LCPI1_7, %r9
	movups	(%r9), %xmm4
	movaps	%xmm0, %xmm5
	pcmpgtq	%xmm4, %xmm5
	movabsq	$.LCPI1_8, %r9
	movups	(%r9), %xmm6
	movaps	%xmm0, %xmm4
	pcmpgtq	%xmm6, %xmm4
	packssdw	%xmm5, %xmm4
	movabsq	$.LCPI1_9, %r9
	movups	(%r9), %xmm5
	movaps	%xmm0, %xmm6
	pcmpgtq	%xmm5, %xmm6
	movabsq	$.LCPI1_10, %r9
	movups	(%r9), %xmm7
	movaps	%xmm0, %xmm5
	pcmpgtq	%xmm7, %xmm5
	packssdw	%xmm6, %xmm5
	movabsq	$.LCPI1_11, %r9
	movups	(%r9), %xmm6
	movaps	%xmm0, %xmm7
	pcmpgtq	%xmm6, %xmm7
	movabsq	$.LCPI1_12, %r9
	movups	(%r9), %xmm8
	movaps	%xmm0, %xmm6
	pcmpgtq	%xmm8, %xmm6
	packssdw	%xmm7, %xmm6
	movabsq	$.LCPI1_13, %r9
	movups	(%r9), %xmm7
	movaps	%xmm0, %xmm8
	pcmpgtq	%xmm7, %xmm8
	movabsq	$.LCPI1_14, %r9
	movups	(%r9), %xmm9
	movaps	%xmm0, %xmm7
	pcmpgtq	%xmm9, %xmm7
	packssdw	%xmm8, %xmm7
	movabsq	$.LCPI1_15, %r9
	movups	(%r9), %xmm8
	movaps	%xmm0, %xmm9
	pcmpgtq	%xmm8, %xmm9
	movabsq	$.LCPI1_16, %r9
	movups	(%r9), %xmm8
	pcmpgtq	%xmm8, %xmm0
	packssdw	%xmm9, %xmm0
	jmp	.LBB1_14
.LBB1_14:
	movq	%rax, %r9
.LBB1_15:
	movq	%rdi, %r10
.LBB1_16:
	movups	%xmm0, (%rsp)
	movups	%xmm7, 16(%rsp)
	movups	%xmm6, 32(%rsp)
	movups	%xmm5, 48(%rsp)
	movups	%xmm4, 64(%rsp)
	movups	%xmm3, 80(%rsp)
	movups	%xmm2, 96(%rsp)
	movups	%xmm1, 112(%rsp)
	xorl	%r11d, %r11d
.LBB1_17:
	movslq	%r11d, %rbx
	cmpl	$0, (%rsp,%rbx,4)
	je	.LBB1_19
.LBB1_19:
	addl	$1, %r11d
	cmpl	$32, %r11d
	jb	.LBB1_17
	addq	$32, %r10
	cmpq	%rdx, %r10
	jl	.LBB1_16
	addq	$1, %r9
	cmpq	%r8, %r9
	jl	.LBB1_15
	addq	$1, %rcx
	cmpq	%rsi, %rcx
	jl	.LBB1_14
	jmp	.LBB1_24
.LBB1_24:
	jmp	.LBB1_25
.LBB1_25:
	leaq	-24(%rbp), %rsp
	popq	%rbx
	popq	%r14
	popq	%r15
	popq	%rbp
	retq
.Lfunc_end1:
	.size	k, .Lfunc_end1-k

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
