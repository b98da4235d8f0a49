// Reads the nonzeros of constants in the IR, without densifying sparse ones.

#include "ridge/Analysis/Sparse/ConstantEntries.h"

#include "ridge/Analysis/Sparse/Encoding.h"
#include "ridge/Data/LevelStorage.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace ridge;

std::optional<ScalarType> ridge::getScalarType(Type elementType) {
  ScalarType type{ScalarType::Signless,
                  static_cast<unsigned>(8 * getElementBytes(elementType))};
  if (auto complex = dyn_cast<ComplexType>(elementType)) {
    if (!isa<FloatType>(complex.getElementType()))
      return std::nullopt;
    type.kind = ScalarType::Complex;
  } else if (isa<FloatType>(elementType)) {
    type.kind = elementType.isBF16() ? ScalarType::BFloat : ScalarType::Float;
  } else if (elementType.isInteger(1)) {
    type.kind = ScalarType::Bool;
  } else if (auto integer = dyn_cast<IntegerType>(elementType);
             integer && !integer.isSignless()) {
    type.kind = integer.isSigned() ? ScalarType::Signed : ScalarType::Unsigned;
  }
  if (type.isSupported())
    return type;
  return std::nullopt;
}

static SparseEntries readSparseElements(SparseElementsAttr elements,
                                        ScalarType type) {
  SparseEntries entries(elements.getType().getShape(), type);
  std::vector<char> scratch;
  entries.values = getDenseBytes(elements.getValues(), scratch);
  auto index = elements.getIndices().value_begin<int64_t>();
  size_t count = entries.size();
  for (std::vector<uint32_t> &list : entries.coordinates)
    list.resize(count);
  for (size_t entry = 0; entry < count; ++entry)
    for (std::vector<uint32_t> &list : entries.coordinates)
      list[entry] = *index++;
  entries.canonicalize(SparseEntries::Duplicates::KeepFirst);
  return entries;
}

std::optional<SparseEntries> ridge::readEntries(ElementsAttr elements,
                                                double maxDensity) {
  std::optional<ScalarType> type = getScalarType(elements.getElementType());
  ArrayRef<int64_t> shape = elements.getShapedType().getShape();
  if (!type || shape.empty() || !hasData(elements) ||
      *llvm::max_element(shape) > kMaxSparseExtent)
    return std::nullopt;
  double count = llvm::product_of(shape, 1.0);
  double limit = std::min<double>(maxDensity * count, kMaxSparseExtent);

  if (auto sparse = dyn_cast<SparseElementsAttr>(elements)) {
    SparseEntries entries = readSparseElements(sparse, *type);
    if (entries.size() > limit)
      return std::nullopt;
    return entries;
  }
  if (auto splat = dyn_cast<SplatElementsAttr>(elements)) {
    if (type->kind != ScalarType::Bool &&
        type->isZero(splat.getRawData().data()))
      return SparseEntries(shape, *type);
    if (count > limit)
      return std::nullopt;
  }
  std::vector<char> scratch;
  ArrayRef<char> bytes = getDenseBytes(elements, scratch);
  if (countNonzeros(*type, bytes) > limit)
    return std::nullopt;
  return SparseEntries::fromDense(shape, *type, bytes);
}

/// Each entry's offset in the storage is divided by the view's strides, largest
/// first. It is in the view if every quotient is in range and nothing remains.
std::optional<SparseEntries> ridge::viewEntries(const SparseEntries &storage,
                                                const ConstantView &view) {
  SmallVector<unsigned> axes;
  for (auto [axis, size] : llvm::enumerate(view.shape)) {
    if (size > kMaxSparseExtent || (size > 1 && view.strides[axis] <= 0))
      return std::nullopt;
    if (size > 1)
      axes.push_back(axis);
  }
  llvm::sort(axes, [&](unsigned first, unsigned second) {
    return view.strides[first] > view.strides[second];
  });

  SparseEntries entries(view.shape, storage.type);
  SmallVector<int64_t> strides = getRowMajorStrides(storage.shape);
  SmallVector<uint32_t> point(view.shape.size());
  for (size_t entry = 0, count = storage.size(); entry < count; ++entry) {
    int64_t rest = -view.offset;
    for (auto [stride, list] : llvm::zip(strides, storage.coordinates))
      rest += stride * list[entry];
    bool inside = rest >= 0;
    for (unsigned axis : axes) {
      inside &= rest / view.strides[axis] < view.shape[axis];
      point[axis] = rest / view.strides[axis];
      rest %= view.strides[axis];
    }
    if (inside && rest == 0)
      entries.append(point, storage.value(entry));
  }
  entries.canonicalize();
  return entries;
}

static ElementsAttr getConstantArray(Value value) {
  ElementsAttr elements;
  if (matchPattern(value, m_Constant(&elements)) && hasData(elements))
    return elements;
  return {};
}

/// Deals the numbers of a constant array out to `lists`, in turn.
static bool readIndexArray(Value value,
                           ArrayRef<std::vector<uint32_t> *> lists) {
  ElementsAttr elements = getConstantArray(value);
  if (!elements)
    return false;
  ScalarType type{
      ScalarType::Unsigned,
      static_cast<unsigned>(8 * getElementBytes(elements.getElementType()))};
  std::vector<char> scratch;
  ArrayRef<char> bytes = getDenseBytes(elements, scratch);
  for (size_t at = 0, turn = 0; at < bytes.size(); at += type.bytes()) {
    uint64_t number = type.load(&bytes[at]).magnitude;
    lists[turn]->push_back(std::min<uint64_t>(number, kMaxSparseExtent));
    turn = turn + 1 == lists.size() ? 0 : turn + 1;
  }
  return true;
}

std::optional<SparseEntries> ridge::readAssembledEntries(Value value) {
  auto assemble = value.getDefiningOp<sparse_tensor::AssembleOp>();
  if (!assemble)
    return std::nullopt;
  RankedTensorType tensor = assemble.getType();
  std::optional<Format> format = getFormat(tensor);
  std::optional<ScalarType> type = getScalarType(tensor.getElementType());
  ElementsAttr values = getConstantArray(assemble.getValues());
  if (!format || !type || !values || !tensor.hasStaticShape() ||
      *llvm::max_element(tensor.getShape()) > kMaxSparseExtent)
    return std::nullopt;

  LevelStorage storage;
  storage.levels.resize(format->levels.size());
  auto array = assemble.getLevels().begin(), end = assemble.getLevels().end();
  for (size_t level = 0; level < storage.levels.size(); ++level) {
    LevelKind kind = format->levels[level].kind;
    if (!format->levels[level].isSparse())
      continue;
    if ((kind == LevelKind::Compressed || kind == LevelKind::LooseCompressed) &&
        (array == end ||
         !readIndexArray(*array++, &storage.levels[level].positions)))
      return std::nullopt;
    if (array == end)
      return std::nullopt;
    // The levels of COO share one array, with a column for each.
    SmallVector<std::vector<uint32_t> *> lists = {
        &storage.levels[level].coordinates};
    while (std::next(array) == end && level + 1 < storage.levels.size() &&
           format->levels[level + 1].kind == LevelKind::Singleton)
      lists.push_back(&storage.levels[++level].coordinates);
    if (!readIndexArray(*array++, lists))
      return std::nullopt;
  }
  std::vector<char> scratch;
  storage.values = getDenseBytes(values, scratch);
  return disassembleLevels(storage, *format, tensor.getShape(), *type);
}

bool ridge::isZeroTensor(Value value) {
  if (auto fill = value.getDefiningOp<linalg::FillOp>())
    value = fill.getInputs().front();
  return matchPattern(value, m_AnyZeroFloat()) || matchPattern(value, m_Zero());
}
