// oneDNN as a peer.

#include "OneDnn.h"

using namespace ridge;
using namespace ridge::bench;

#ifdef RIDGE_HAVE_ONEDNN

#include <dlfcn.h>
#include <oneapi/dnnl/dnnl.hpp>

using dnnl::memory;
using Tag = memory::format_tag;

static memory::desc describe(const memory::dims &shape, Tag tag) {
  return {shape, memory::data_type::f32, tag};
}

/// A call of `primitive`, with reorders wherever it wants another layout.
template <typename Primitive>
static std::function<void()>
bind(const typename Primitive::primitive_desc &plan, memory source,
     memory weights, memory result) {
  dnnl::engine engine = plan.get_engine();
  dnnl::stream stream(engine);
  auto adapt = [&](const memory &given, const memory::desc &wanted) {
    return given.get_desc() == wanted ? given : memory(wanted, engine);
  };
  memory in = adapt(source, plan.src_desc()),
         out = adapt(result, plan.dst_desc());
  memory packed = adapt(weights, plan.weights_desc());
  if (packed != weights)
    dnnl::reorder(weights, packed).execute(stream, weights, packed);
  std::unordered_map<int, memory> arguments = {
      {DNNL_ARG_SRC, in}, {DNNL_ARG_WEIGHTS, packed}, {DNNL_ARG_DST, out}};
  return [=, primitive = Primitive(plan), before = dnnl::reorder(source, in),
          after = dnnl::reorder(out, result)]() mutable {
    if (in != source)
      before.execute(stream, source, in);
    primitive.execute(stream, arguments);
    if (out != result)
      after.execute(stream, out, result);
    stream.wait();
  };
}

Calls bench::getOneDnnCalls(const Matmul &matmul, bool hasConstantWeights,
                            float *a, float *b, float *c) {
  dnnl::engine engine(dnnl::engine::kind::cpu, 0);
  memory::dim m = matmul.m, n = matmul.n, k = matmul.k;
  memory left(describe({m, k}, Tag::ab), engine, a);
  memory right(describe({k, n}, matmul.isTransposed ? Tag::ba : Tag::ab),
               engine, b);
  memory result(describe({m, n}, Tag::ab), engine, c);
  dnnl::matmul::primitive_desc plan(
      engine, left.get_desc(),
      hasConstantWeights ? describe({k, n}, Tag::any) : right.get_desc(),
      result.get_desc());
  return {bind<dnnl::matmul>(plan, left, right, result), [=] {
            dnnl::sgemm('N', matmul.isTransposed ? 'T' : 'N', m, n, k, 1, a, k,
                        b, matmul.isTransposed ? k : n, 0, c, n);
          }};
}

Calls bench::getOneDnnCalls(const Conv &conv, bool isChannelsLast, float *input,
                            float *weights, float *output) {
  dnnl::engine engine(dnnl::engine::kind::cpu, 0);
  memory::dim side = conv.getOutputSize(), pad = conv.window / 2;
  memory::dims in = {1, conv.channels, conv.size, conv.size};
  memory::dims out = {1, conv.filters, side, side};
  memory::dims filter = {conv.filters, conv.channels, conv.window, conv.window};
  Tag layout = isChannelsLast ? Tag::nhwc : Tag::nchw;
  Tag filterLayout = isChannelsLast ? Tag::hwio : Tag::oihw;
  if (conv.isDepthwise) {
    filter = {conv.channels, 1, 1, conv.window, conv.window};
    filterLayout = isChannelsLast ? Tag::hwigo : Tag::goihw;
  }
  // On the given layout, and on oneDNN's favourite with reorders around it.
  Calls calls;
  for (Tag inner : {layout, Tag::any}) {
    dnnl::convolution_forward::primitive_desc plan(
        engine, dnnl::prop_kind::forward_inference,
        dnnl::algorithm::convolution_direct, describe(in, inner),
        describe(filter, Tag::any), describe(out, inner),
        {conv.stride, conv.stride}, {pad, pad}, {pad, pad});
    calls.push_back(bind<dnnl::convolution_forward>(
        plan, memory(describe(in, layout), engine, input),
        memory(describe(filter, filterLayout), engine, weights),
        memory(describe(out, layout), engine, output)));
  }
  return calls;
}

std::string bench::setUpOneDnn() {
  // Whichever OpenMP runtime oneDNN was linked with.
  if (void *setThreads = dlsym(RTLD_DEFAULT, "omp_set_num_threads"))
    reinterpret_cast<void (*)(int)>(setThreads)(1);
  const dnnl::version_t *version = dnnl::version();
  return "oneDNN " + std::to_string(version->major) + "." +
         std::to_string(version->minor);
}

#else

Calls bench::getOneDnnCalls(const Matmul &, bool, float *, float *, float *) {
  return {};
}
Calls bench::getOneDnnCalls(const Conv &, bool, float *, float *, float *) {
  return {};
}
std::string bench::setUpOneDnn() { return "built without oneDNN"; }

#endif
