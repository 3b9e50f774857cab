// The model of PyTorch. It goes by qualified names and the types of operands,
// so that it serves for the real headers and for the stand-ins alike.
//
// Whatever its real layout, a Tensor is taken to begin with a pointer to an
// object that its copies share. That holds a pointer to a region which stands
// for one `Tensor` below, so joins and unseen code forget it as they do any
// pointer. Options, devices and lists of sizes begin with a symbol that stands
// for one `Description`.
#pragma once

#include "checks/engine/Models.h"
#include "checks/ir/Tensors.h"

namespace cuda_tidy {
namespace pytorch {

/// The sizes of a tensor. Those that are not known get symbols on demand.
struct Shape {
  Origin From = Origin::Derived;
  const Term *Rank = nullptr, *Count = nullptr;
  std::map<int64_t, const Term *> Sizes = {};
};

/// What options, a device, a type or a list of sizes say. Null is "not set".
struct Description {
  const Term *IsCuda = nullptr;
  const TensorArgument *PlacedBy = nullptr;
  /// A ScalarType.
  const Term *Type = nullptr;
  /// Where the elements lie if they are not on the GPU.
  std::optional<Space> OnHost = std::nullopt;
  /// It may ask for another layout than the contiguous one.
  bool HasFormat = false;
  Shape *Sizes = nullptr;

  void override(const Description &Later);
};

/// The elements, which a tensor shares with its views.
struct Elements {
  /// Both are null unless the run has allocated them.
  Site Allocated = {};
  Shape *Sizes = nullptr;
  /// Holds the number of owners and the pointers given out, if all owners are
  /// in view.
  const Region *Owners = nullptr;
  /// They outlive the owners unless this holds. Null means always.
  const Term *IsCopy = nullptr;
  bool IsUnset = false;
  TensorArgument *LaidOutBy = nullptr;
  /// The pointer of from_blob.
  std::optional<Value> Borrowed = std::nullopt;
  /// A region has one size and one space, so each way to see them has its own.
  using View = std::tuple<const void *, Space, const Term *, bool>;
  llvm::SmallVector<std::pair<View, Object *>, 2> Regions = {};
};

struct Tensor {
  /// All but HasFormat are set.
  Description Is;
  const Term *IsContiguous = nullptr;
  Elements *Data = nullptr;
  /// Tells apart the views that have only some of the elements.
  const void *Part = nullptr;
};

/// The class or enumeration of PyTorch that a type is, or is an optional of.
llvm::StringRef kindOf(clang::QualType Type);
bool isTensor(clang::QualType Type);

/// The shapes of a caller's tensors agree in ways that the run cannot see. A
/// tensor keeps its size only if the launch is given that in the same unknowns.
void forgetUnrelatedSizes(Engine &Eng, const Launch &Started);

/// Runs one call.
class Model {
public:
  Model(Engine &Eng, const Invocation &Call);

  // TorchOptions.cpp
  std::optional<Value> callOnDescription();
  // TorchOperations.cpp
  Value callOnTensors();
  std::optional<Value> callOnAccessor();
  // TorchTensors.cpp
  Value callSpecialMember();
  // TorchStreams.cpp
  std::optional<Value> callOnStreams();

private:
  // TorchOptions.cpp
  Description describe(size_t Position);
  /// What all arguments from this position on say about device and type.
  Description describeOptions(size_t First);
  Description descriptionAt(const Value &Address, llvm::StringRef Kind);
  std::optional<Value> compare(const Description &Self);
  /// The call's result, or the object that it constructs.
  Value give(const Description &Said);
  Shape &newShape(Origin From = Origin::Derived);
  Shape &shapeOf(llvm::ArrayRef<const Term *> Sizes);
  Shape &listedShape();
  const Term *rank(Shape &Of);
  const Term *size(Shape &Of, const Value &Dimension);
  const Term *count(Shape &Of);
  const Term *elementSize(const Term *Type);
  const Term *anyFlag() { return Numbers.symbol(Origin::Stored, Bool); }
  bool holds(const Term *Condition) const {
    return Heap.Now.Assumed.truth(*Condition) == true;
  }
  bool fails(const Term *Condition) const {
    return Heap.Now.Assumed.truth(*Condition) == false;
  }

  // TorchTensors.cpp
  Tensor tensorAt(const Value &Address);
  Tensor unknown(Origin From);
  Tensor allocate(const Description &Like);
  Value give(const Tensor &Made);
  /// Gives another owner of the tensor at this address.
  Value share(const Value &Address);
  void own(const Elements &Data, int Change);
  Value pointerInto(const Tensor &Of, clang::QualType Element, bool IsStrided);
  /// Code out of sight may read and write the elements.
  void use(Elements &Data);
  /// Likewise, and may keep them.
  void lend(Elements &Data);

  // TorchOperations.cpp
  std::optional<Value> query(const Tensor &Self);
  std::optional<Value> create();
  std::optional<Value> convert(const Tensor &Self);
  std::optional<Value> view(const Tensor &Self);
  Value compute();
  bool isDefault(size_t Position) const;

  // TorchStreams.cpp
  Value anyStream();
  std::optional<Value> callOnGuard();

  Engine &Eng;
  Store &Heap;
  Terms &Numbers;
  TorchState &Known;
  const Invocation &Call;
  llvm::StringRef Name, Class;
  /// The object or the first argument, if that is a tensor.
  std::optional<Value> Subject;
  /// The position of the argument after it.
  size_t Next = 0;
};

} // namespace pytorch

struct TorchState {
  llvm::DenseMap<const Region *, pytorch::Tensor> Tensors;
  /// By the object that copies share: a tensor never changes its device.
  llvm::DenseMap<const Region *, pytorch::Description> Places;
  llvm::DenseMap<const Term *, pytorch::Description> Descriptions;
  llvm::DenseMap<const Term *, const Term *> ElementSizes;
  /// By guard: the device that it goes back to.
  llvm::DenseMap<const Region *, const Term *> Guards;
  /// The arguments that have been wrapped in a TensorArg.
  llvm::SmallVector<TensorArgument *> Wrapped;
  std::deque<pytorch::Shape> Shapes;
  std::deque<pytorch::Elements> Storages;
  const clang::EnumDecl *ScalarTypes = nullptr;
  Value CurrentStream;
};

} // namespace cuda_tidy
