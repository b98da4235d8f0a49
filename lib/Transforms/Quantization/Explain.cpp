// Words each precision decision as a remark.

#include "ridge/Transforms/Quantization/Quantization.h"

#include "ridge/Support/Remarks.h"
#include "ridge/Support/Units.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::quantization;

static constexpr StringLiteral kCategory = "ridge-quantize";

static std::string describe(const Decision &decision, size_t index,
                            size_t site) {
  const Candidate &candidate = decision.candidates[index];
  std::string text;
  llvm::raw_string_ostream os(text);
  os << candidate.name()
     << llvm::format(" (%.3g bits, %serror %.2g", candidate.bitsPerWeight,
                     candidate.basis == Candidate::Nominal     ? "nominal "
                     : candidate.basis == Candidate::Estimated ? "estimated "
                                                               : "",
                     candidate.errors[site]);
  const CandidateTime &time = candidate.times[site];
  if (decision.sites[site].bound != Bound::Unknown)
    os << ", " << formatSeconds(time.seconds)
       << (candidate.isSparse                          ? ""
           : time.computeSeconds >= time.memorySeconds ? ", compute"
                                                       : ", memory");
  return text + (candidate.isUnsafe ? ", unsafe)" : ")");
}

static bool hasUnsafe(const Decision &decision) {
  return llvm::any_of(decision.candidates,
                      [](const Candidate &each) { return each.isUnsafe; });
}

static StringRef whyKept(const Decision &decision,
                         const QualityPolicy &policy) {
  if (decision.isPinned())
    return "the weights overflow the pinned format";
  if (decision.candidates[0].isSparse)
    return "it is best left to ridge-select-encodings";
  if (decision.sites[0].bound == Bound::Compute && !policy.narrowCompute)
    return "fewer bytes would buy nothing";
  if (policy.maxModelError)
    return decision.statistics ? "max-model-error does not reach"
                               : "the statistics do not have its weights";
  if (decision.runnerUp)
    return policy.errorBudget ? "error-budget does not reach"
                              : "no gain in time is worth its error";
  for (size_t i = 1; i < decision.candidates.size(); ++i)
    if (decision.tradeoff(i).seconds < decision.tradeoff(0).seconds &&
        decision.tradeoff(i).error > policy.maxError)
      return "no faster format is within max-error";
  if (hasUnsafe(decision))
    return "no safe format is predicted faster";
  return "no format is predicted faster";
}

/// What a remark opens with, for those who do not read lists of candidates.
static std::string summarize(const Decision &decision, size_t site,
                             const QualityPolicy &policy) {
  if (!decision.choice)
    return "These weights keep their precision, because " +
           whyKept(decision, policy).str() + ".";
  const Candidate &chosen = decision.candidates[decision.choice];
  std::string text = llvm::formatv(
      "These weights {0} {1}, because {2}.",
      decision.isAdvice() ? "could become" : "become", chosen.name(),
      decision.isPinned() ? "ridge.precision asks for it"
      : decision.sites[site].bound == Bound::Memory ? "the op waits for memory"
      : decision.sites[site].mayRound && chosen.roundsActivations
          ? "integer arithmetic is faster"
          : "an op that shares them gains by it");
  double seconds = chosen.times[site].seconds;
  if (decision.sites[site].bound == Bound::Unknown || !(seconds > 0))
    return text;
  auto compare = [&](const Candidate &candidate) {
    return llvm::formatv("{0:f2}x as fast as the original, at an error of {1}.",
                         decision.candidates[0].times[site].seconds /
                             candidate.times[site].seconds,
                         llvm::format("%.2g", candidate.errors[site]))
        .str();
  };
  text += " That is " + compare(chosen);
  if (size_t next = decision.runnerUp.value_or(0))
    text += " The next best, " + decision.candidates[next].name() + ", is " +
            compare(decision.candidates[next]);
  return text;
}

static void explain(const Decision &decision, size_t index,
                    const QualityPolicy &policy) {
  const Site &site = decision.sites[index];
  std::string text;
  llvm::raw_string_ostream os(text);
  os << summarize(decision, index, policy) << " In figures, "
     << (site.opName.empty() ? site.use.op->getName().getStringRef()
                             : site.opName)
     << ": ";
  if (site.bound != Bound::Unknown)
    os << (site.bound == Bound::Memory ? "memory" : "compute")
       << "-bound, lever " << site.lever << "; ";
  if (decision.isAdvice())
    os << "unchanged, because its weights are "
       << (site.use.origin == WeightUse::Elided ? "elided" : "an argument")
       << "; advice from nominal errors: ";
  if (decision.choice)
    os << (decision.isPinned()   ? "pinned to "
           : decision.isAdvice() ? ""
                                 : "chose ");
  else
    os << "keep ";
  os << describe(decision, decision.choice, index);
  if (!decision.choice)
    os << ", because " << whyKept(decision, policy);
  if (decision.runnerUp)
    os << "; runner-up " << describe(decision, *decision.runnerUp, index);
  if (!site.fusedOps.empty())
    os << "; times include the fused " << site.fusedOps;
  if (decision.sites.size() > 1)
    os << "; decided for the " << decision.sites.size()
       << " ops that share the weights";
  if (decision.choice && !site.mayRound)
    os << "; this one only widens them";
  if (site.use.product)
    os << "; errors over "
       << (decision.statistics ? "the inputs of the calibration"
           : site.samples && !decision.isAdvice()
               ? "the samples in '" + site.sampleFile + "'"
               : "standard normal inputs");
  else
    os << "; the formats of a gather are compared by their rooflines";
  if (hasUnsafe(decision))
    os << "; an input that all outputs weigh almost alike is assumed to be "
          "large, so formats that round its differences away are unsafe";
  llvm::ListSeparator separator;
  os << "; candidates: ";
  for (size_t i = 0; i < decision.candidates.size(); ++i)
    os << separator << describe(decision, i, index);

  using Remark = std::pair<RemarkKind, StringLiteral>;
  auto [kind, name] =
      decision.isAdvice() ? Remark(RemarkKind::Assumed, "Advice")
      : decision.choice   ? Remark(RemarkKind::Chosen, "Precision")
                          : Remark(RemarkKind::Declined, "Kept");
  Operation *scope = site.function ? site.function : site.use.op;
  emitRemark(kind, scope,
             site.location ? Location(site.location) : scope->getLoc(),
             kCategory, name, text);
}

void quantization::explainPrecision(const PrecisionPlan &plan,
                                    const QualityPolicy &policy) {
  for (const Decision &decision : plan.decisions)
    for (size_t site = 0; site < decision.sites.size(); ++site)
      explain(decision, site, policy);
  for (const auto &[op, reason] : plan.declined)
    remarkDeclined(op, kCategory, "NotQuantized",
                   op->getName().getStringRef() +
                       " is left as it is: " + reason);
}
