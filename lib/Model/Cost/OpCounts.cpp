// What one execution of an op computes and moves.

#include "ridge/Model/Cost/OpCounts.h"

using namespace ridge;

OpCounts OpCounts::unknown(llvm::StringRef reason) {
  Count gap = Count::unknown(reason);
  return {gap, gap, gap, gap, gap};
}

void OpCounts::add(const OpCounts &other, const Count &times) {
  for (const auto &field : kCountFields)
    this->*field.second += other.*field.second * times;
}

const Count *OpCounts::firstGap() const {
  const Count *gap = nullptr;
  for (const auto &field : kCountFields) {
    const Count &count = this->*field.second;
    if (count.isNumber())
      continue;
    if (count.isUnknown())
      return &count;
    gap = gap ? gap : &count;
  }
  return gap;
}

double OpCounts::operations() const {
  return double(*flops) + double(*intOps) + double(*transcendentals);
}

double OpCounts::bytes() const {
  return double(*bytesRead) + double(*bytesWritten);
}

void ScalarMix::add(ScalarClass scalarClass, ElementKind kind,
                    const Count &count) {
  for (Entry &entry : entries)
    if (entry.scalarClass == scalarClass && entry.kind == kind) {
      entry.count += count;
      return;
    }
  if (!count.is(0))
    entries.push_back({scalarClass, kind, count});
}

void ScalarMix::add(const ScalarMix &other, const Count &times) {
  for (const Entry &entry : other.entries)
    add(entry.scalarClass, entry.kind, entry.count * times);
}

OpCounts ScalarMix::counts() const {
  OpCounts counts;
  for (const Entry &entry : entries) {
    if (entry.scalarClass == ScalarClass::Transcendental)
      counts.transcendentals += entry.count;
    else if (entry.scalarClass != ScalarClass::Move)
      (entry.kind < ElementKind::I64 ? counts.flops : counts.intOps) +=
          entry.count;
  }
  return counts;
}
