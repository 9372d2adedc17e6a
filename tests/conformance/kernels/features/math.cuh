/* C's math and CUDA's additions, by name. The expected values are glibc's and Python's in double
 * precision. The accuracy of each function is tested by the cases of math.def. */
#include "feature.h"

FEATURE(exact_math)
{
    int exponent;
    float whole;

    CHECK(ceilf(H(-1.5f)), -1);
    CHECK(floorf(H(-1.5f)), -2);
    CHECK(truncf(H(-1.5f)), -1);
    CHECK(roundf(H(2.5f)), 3);
    CHECK(rintf(H(2.5f)), 2);
    CHECK(nearbyintf(H(3.5f)), 4);
    CHECK(fabsf(H(-2.0f)), 2);
    CHECK(copysignf(H(2.0f), H(-1.0f)), -2);
    CHECK(fminf(H(1.0f), H(-2.0f)), -2);
    CHECK(fmaxf(H(1.0f), H(-2.0f)), 1);
    CHECK(fdimf(H(5.0f), H(3.0f)), 2);
    CHECK(fmodf(H(7.5f), H(2.0f)), 1.5f);
    CHECK(remainderf(H(7.5f), H(2.0f)), -0.5f);
    CHECK(logbf(H(10.0f)), 3);
    CHECK(ldexpf(H(1.5f), 3), 12);
    CHECK(scalbnf(H(1.5f), -1), 0.75f);
    CHECK(fmaf(H(2.0f), H(3.0f), H(4.0f)), 10);
    CHECK(round(H(-0.5)), -1.0);
    CHECK(floor(H(2.5)), 2.0);
    CHECK(fmax(H(1.0), H(2.0)), 2.0);
    CHECK(ldexp(H(1.5), 40), 1649267441664.0);
    CHECK(fminf(H(NAN), 1), 1);
    CHECK(nextafterf(H(1.0f), 2), 1 + 0x1p-23f);
    CHECK(frexpf(H(12.0f), &exponent), 0.75f);
    CHECK(exponent, 4);
    CHECK(modff(H(-2.25f), &whole), -0.25f);
    CHECK(whole, -2);
    CHECK(remquof(H(7.0f), 2, &exponent), -1);
    CHECK(exponent & 7, 4);
    CHECK(ilogbf(H(10.0f)), 3);
    CHECK(lrintf(H(2.5f)), 2);
    CHECK(llround(H(-2.5)), -3);
    CHECK(isfinite(H(1.0f)) && isinf(H(INFINITY)) && signbit(H(-0.0f)) && isnan(nanf("")), true);
}

FEATURE(powers_and_logarithms)
{
    NEAR(sqrtf(H(2.5f)), 1.58113883f, 16);
    NEAR(rsqrtf(H(2.5f)), 0.632455532f, 16);
    NEAR(cbrtf(H(2.5f)), 1.35720881f, 16);
    NEAR(rcbrtf(H(2.5f)), 0.7368063f, 16);
    NEAR(expf(H(2.5f)), 12.182494f, 16);
    NEAR(exp2f(H(2.5f)), 5.65685425f, 16);
    NEAR(exp10f(H(2.5f)), 316.227766f, 16);
    NEAR(expm1f(H(0.125f)), 0.133148453f, 16);
    NEAR(logf(H(2.5f)), 0.916290732f, 16);
    NEAR(log2f(H(2.5f)), 1.32192809f, 16);
    NEAR(log10f(H(2.5f)), 0.397940009f, 16);
    NEAR(log1pf(H(0.125f)), 0.117783036f, 16);
    NEAR(powf(H(2.5f), H(1.5f)), 3.95284708f, 16);
    NEAR(hypotf(H(2.5f), H(1.5f)), 2.91547595f, 16);
    NEAR(rhypotf(H(2.5f), H(1.5f)), 0.34299717f, 16);
    NEAR(norm3df(H(2.5f), H(1.5f), H(1.0f)), 3.082207f, 16);
}

FEATURE(trigonometry)
{
    float sine, cosine;

    NEAR(sinf(H(0.75f)), 0.68163876f, 16);
    NEAR(cosf(H(0.75f)), 0.731688869f, 16);
    NEAR(tanf(H(0.75f)), 0.93159646f, 16);
    NEAR(asinf(H(0.75f)), 0.848062079f, 16);
    NEAR(acosf(H(0.75f)), 0.722734248f, 16);
    NEAR(atanf(H(0.75f)), 0.643501109f, 16);
    NEAR(atan2f(H(0.75f), H(-1.0f)), 2.49809154f, 16);
    NEAR(sinhf(H(0.75f)), 0.822316732f, 16);
    NEAR(coshf(H(0.75f)), 1.29468328f, 16);
    NEAR(tanhf(H(0.75f)), 0.635148952f, 16);
    NEAR(asinhf(H(0.75f)), 0.693147181f, 16);
    NEAR(acoshf(H(1.75f)), 1.15881036f, 16);
    NEAR(atanhf(H(0.75f)), 0.972955075f, 16);
    NEAR(sinpif(H(0.125f)), 0.382683432f, 16);
    NEAR(cospif(H(0.125f)), 0.923879533f, 16);
    sincosf(H(0.75f), &sine, &cosine);
    NEAR(sine, 0.68163876f, 16);
    NEAR(cosine, 0.731688869f, 16);
}

FEATURE(special_functions)
{
    NEAR(erff(H(0.75f)), 0.711155634f, 32);
    NEAR(erfcf(H(0.75f)), 0.288844366f, 32);
    NEAR(tgammaf(H(3.5f)), 3.32335097f, 32);
    NEAR(lgammaf(H(4.5f)), 2.45373657f, 32);
    NEAR(erfinvf(H(0.75f)), 0.813419848f, 32);
    NEAR(normcdff(H(-0.75f)), 0.226627352f, 32);
    NEAR(normcdfinvf(H(0.125f)), -1.15034938f, 32);
}

FEATURE(double_math)
{
    NEAR(sqrt(H(2.5)), 1.5811388300841898, 16);
    NEAR(rsqrt(H(2.5)), 0.6324555320336759, 16);
    NEAR(exp(H(2.5)), 12.182493960703473, 16);
    NEAR(log(H(2.5)), 0.9162907318741551, 16);
}
