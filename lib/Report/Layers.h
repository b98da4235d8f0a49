// The names of layers as a tree, and several of them as one name.

#ifndef RIDGE_LIB_REPORT_LAYERS_H
#define RIDGE_LIB_REPORT_LAYERS_H

#include "Groups.h"

#include <map>

namespace ridge::report {

/// "blocks.0.mix" and "blocks.1.mix" give "blocks.*.mix". Names with nothing in
/// common are listed.
std::string foldNames(llvm::ArrayRef<llvm::StringRef> names);

/// A module of the user's model.
struct Layer {
  /// The last part of its name, and the whole.
  llvm::StringRef label, path;
  /// Of the kernels in it and below it.
  double seconds = 0;
  /// How many numbered siblings it stands for.
  unsigned count = 1;
  std::map<std::string, Layer> children;

  /// Numbered children in their order, and others with the dearest first.
  std::vector<const Layer *> getSortedChildren() const;
};

/// The root has no name. Kernels without one are not in the tree.
Layer buildLayers(llvm::ArrayRef<KernelGroup> groups);

/// Merges numbered siblings that have the same children into one, named "*".
void foldRepeats(Layer &layer);

} // namespace ridge::report

#endif // RIDGE_LIB_REPORT_LAYERS_H
