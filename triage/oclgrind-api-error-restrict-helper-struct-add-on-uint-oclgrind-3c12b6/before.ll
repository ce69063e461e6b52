; Function Attrs: convergent minsize norecurse nounwind optsize
define dso_local spir_kernel void @k(i32 addrspace(1)* noundef %out0, i32 addrspace(1)* noundef %in, %struct.S addrspace(1)* noundef %out1) local_unnamed_addr #1 !dbg !6 !kernel_arg_addr_space !26 !kernel_arg_access_qual !27 !kernel_arg_type !28 !kernel_arg_base_type !28 !kernel_arg_type_qual !29 !kernel_arg_name !30 {
entry:
  call void @llvm.dbg.value(metadata i32 addrspace(1)* %out0, metadata !22, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !31
  call void @llvm.dbg.value(metadata i32 addrspace(1)* %in, metadata !23, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !31
  call void @llvm.dbg.value(metadata %struct.S addrspace(1)* %out1, metadata !24, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !31
  %f0 = getelementptr inbounds %struct.S, %struct.S addrspace(1)* %out1, i64 0, i32 0, !dbg !32
  %call = call spir_func i32 @helper(i32 addrspace(1)* noundef %f0, i32 addrspace(1)* noundef %in) #3, !dbg !33
  call void @llvm.dbg.value(metadata i32 %call, metadata !25, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !31
  store i32 %call, i32 addrspace(1)* %out0, align 4, !dbg !34, !tbaa !35
  ret void, !dbg !39
}
