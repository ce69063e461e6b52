; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @k(ptr nocapture noundef writeonly align 4 %out, i32 noundef %n) local_unnamed_addr #0 !kernel_arg_addr_space !3 !kernel_arg_access_qual !4 !kernel_arg_type !5 !kernel_arg_base_type !5 !kernel_arg_type_qual !6 !kernel_arg_name !7 {
entry:
  %call = call i64 @_Z13get_global_idj(i32 noundef 0) #3
  %conv = trunc i64 %call to i32
  %tobool.not = icmp eq i32 %conv, 0
  br i1 %tobool.not, label %while.cond, label %if.end4

while.cond:                                       ; preds = %entry, %while.body
  %x0.0 = phi i32 [ %xor, %while.body ], [ 0, %entry ]
  %cmp = phi i1 [ false, %while.body ], [ true, %entry ]
  br i1 %cmp, label %while.body, label %if.end4

while.body:                                       ; preds = %while.cond
  %xor = xor i32 %x0.0, 1
  %tobool2.not = icmp eq i32 %n, 0
  br i1 %tobool2.not, label %while.cond, label %cleanup6, !llvm.loop !8

if.end4:                                          ; preds = %while.cond, %entry
  %x0.2 = phi i32 [ %conv, %entry ], [ %x0.0, %while.cond ]
  call void @_Z7barrierj(i32 noundef 1) #4
  %call5 = call i64 @_Z13get_global_idj(i32 noundef 0) #3
  %arrayidx = getelementptr inbounds i32, ptr %out, i64 %call5
  store i32 %x0.2, ptr %arrayidx, align 4, !tbaa !10
  br label %cleanup6

cleanup6:                                         ; preds = %while.body, %if.end4
  ret void
}
