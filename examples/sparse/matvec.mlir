!matrix = tensor<200x200xf32>
!vector = tensor<200xf32>
func.func @main(%a: !matrix, %x: !vector, %y: !vector) -> !vector {
  %0 = linalg.matvec ins(%a, %x : !matrix, !vector) outs(%y : !vector) -> !vector
  return %0 : !vector
}
