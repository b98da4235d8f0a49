// Makes Ridge's passes and pipelines available by name.

#ifndef RIDGE_PIPELINES_REGISTRATION_H
#define RIDGE_PIPELINES_REGISTRATION_H

namespace ridge {

/// Registers every Ridge pass and pipeline. Safe to call more than once.
void registerRidgePasses();

} // namespace ridge

#endif // RIDGE_PIPELINES_REGISTRATION_H
