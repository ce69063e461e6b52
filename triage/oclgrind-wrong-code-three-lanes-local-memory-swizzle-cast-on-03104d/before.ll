; Function Attrs: convergent minsize mustprogress nofree norecurse nounwind optsize willreturn
define dso_local spir_kernel void @k(i32 addrspace(1)* nocapture noundef writeonly %out) local_unnamed_addr #0 !dbg !2 !kernel_arg_addr_space !28 !kernel_arg_access_qual !29 !kernel_arg_type !30 !kernel_arg_base_type !30 !kernel_arg_type_qual !31 !kernel_arg_name !32 {
entry:
  call void @llvm.dbg.value(metadata i32 addrspace(1)* %out, metadata !19, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !33
  %call = tail call spir_func <3 x i64> @_Z14convert_ulong3Dv3_j(<3 x i32> noundef <i32 1, i32 1, i32 1>) #3, !dbg !34
  %extractVec = shufflevector <3 x i64> %call, <3 x i64> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 undef>, !dbg !35
  store <4 x i64> %extractVec, <4 x i64> addrspace(3)* bitcast (<3 x i64> addrspace(3)* @k.tile to <4 x i64> addrspace(3)*), align 32, !dbg !35, !tbaa !36
  %0 = load <6 x i32>, <6 x i32> addrspace(3)* bitcast (<3 x i64> addrspace(3)* @k.tile to <6 x i32> addrspace(3)*), align 32, !dbg !39
  %conv = extractelement <6 x i32> %0, i64 0, !dbg !39
  store i32 %conv, i32 addrspace(1)* %out, align 4, !dbg !40, !tbaa !41
  ret void, !dbg !43
}
