; Preheader:
entry:
  call void @llvm.dbg.value(metadata i32 addrspace(1)* %out, metadata !15, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !23
  call void @llvm.dbg.value(metadata i32 %n, metadata !16, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !23
  call void @llvm.dbg.value(metadata i32 0, metadata !17, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !23
  br label %while.cond, !dbg !24

; Loop:
while.cond:                                       ; preds = %while.body, %entry
  %n.addr.0 = phi i32 [ %n, %entry ], [ %dec, %while.body ]
  %x.0 = phi i32 [ 0, %entry ], [ %add, %while.body ], !dbg !23
  call void @llvm.dbg.value(metadata i32 %x.0, metadata !17, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !23
  call void @llvm.dbg.value(metadata i32 %n.addr.0, metadata !16, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !23
  %tobool.not = icmp eq i32 %n.addr.0, 0, !dbg !24
  br i1 %tobool.not, label %while.end, label %while.body, !dbg !24

while.body:                                       ; preds = %while.cond
  %add = add i32 %x.0, %n.addr.0, !dbg !25
  call void @llvm.dbg.value(metadata i32 %add, metadata !17, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !23
  %dec = add i32 %n.addr.0, -1, !dbg !27
  call void @llvm.dbg.value(metadata i32 %dec, metadata !16, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !23
  br label %while.cond, !dbg !24, !llvm.loop !28

; Exit blocks
while.end:                                        ; preds = %while.cond
  %x.0.lcssa = phi i32 [ %x.0, %while.cond ], !dbg !23
  store i32 %x.0.lcssa, i32 addrspace(1)* %out, align 4, !dbg !30, !tbaa !31
  ret void, !dbg !35
