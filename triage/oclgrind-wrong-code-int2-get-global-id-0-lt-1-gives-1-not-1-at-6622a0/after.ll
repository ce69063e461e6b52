; Function Attrs: convergent minsize mustprogress nofree norecurse nounwind optsize willreturn writeonly
define dso_local spir_kernel void @k(<2 x i32> addrspace(1)* nocapture noundef writeonly %out) local_unnamed_addr #0 !dbg !13 !kernel_arg_addr_space !20 !kernel_arg_access_qual !21 !kernel_arg_type !22 !kernel_arg_base_type !23 !kernel_arg_type_qual !24 !kernel_arg_name !25 {
entry:
  call void @llvm.dbg.value(metadata <2 x i32> addrspace(1)* %out, metadata !19, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !26
  %call = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #3, !dbg !27
  %conv = trunc i64 %call to i32, !dbg !27
  %.scalar = icmp slt i32 %conv, 1, !dbg !28
  %0 = insertelement <2 x i1> poison, i1 %.scalar, i64 0, !dbg !28
  %cmp = shufflevector <2 x i1> %0, <2 x i1> poison, <2 x i32> zeroinitializer, !dbg !28
  %sext = sext <2 x i1> %cmp to <2 x i32>, !dbg !28
  store <2 x i32> %sext, <2 x i32> addrspace(1)* %out, align 8, !dbg !29, !tbaa !30
  ret void, !dbg !33
}
