// The only way in which a step reaches mathematics or branches on a value. SIMD lanes and dual
// numbers supply their own overloads, which argument-dependent lookup finds.
#ifndef GAITSMITH_RUNTIME_SCALAR_H
#define GAITSMITH_RUNTIME_SCALAR_H

#include <math.h>

namespace gaitsmith {
namespace runtime {

template <class Real>
inline Real select(bool condition, Real if_true, Real if_false) {
  return condition ? if_true : if_false;
}

inline float sine(float x) { return sinf(x); }
inline double sine(double x) { return sin(x); }
inline float cosine(float x) { return cosf(x); }
inline double cosine(double x) { return cos(x); }
inline float angle_of(float y, float x) { return atan2f(y, x); }
inline double angle_of(double y, double x) { return atan2(y, x); }
inline float hyperbolic_tangent(float x) { return tanhf(x); }
inline double hyperbolic_tangent(double x) { return tanh(x); }
inline float root(float x) { return sqrtf(x); }
inline double root(double x) { return sqrt(x); }
inline float whole_below(float x) { return floorf(x); }
inline double whole_below(double x) { return floor(x); }

// These two give `b` if `a` is not a number.
template <class Real>
inline Real lesser(Real a, Real b) {
  return select(a < b, a, b);
}
template <class Real>
inline Real greater(Real a, Real b) {
  return select(a > b, a, b);
}

template <class Real>
inline Real rectify(Real x) {
  return greater(x, Real(0));
}

template <class Real>
inline Real magnitude(Real x) {
  return greater(x, Real(-x));
}

template <class Real>
inline Real limit(Real x, Real low, Real high) {
  return lesser(greater(x, low), high);
}

// `x`, or `fallback` if it is not a number.
template <class Real>
inline Real number_or(Real x, Real fallback) {
  return select(x >= Real(-INFINITY), x, fallback);
}

// Moves from `from` to `to`, by at most `most`.
template <class Real>
inline Real approach(Real from, Real to, Real most) {
  return limit(to, Real(from - most), Real(from + most));
}

// Rises from 0 to 1 as x does, with no slope at either end.
template <class Real>
inline Real smooth_step(Real x) {
  return x * x * (Real(3) - Real(2) * x);
}

// The part of x past a whole number: from 0 up to, but never, 1.
template <class Real>
inline Real wrap(Real x) {
  const Real part = x - whole_below(x);
  return select(part < Real(1), part, Real(0));
}

// The phase one step on, in a cycle of a whole number of steps. It snaps to that grid, so rounding
// never adds up.
template <class Real>
inline Real next_phase(Real phase, Real steps) {
  return wrap(Real(whole_below(Real(phase * steps + Real(1.5f))) / steps));
}

}  // namespace runtime
}  // namespace gaitsmith

#endif
