// The prices of European options, one a thread.

// The normal distribution, by Abramowitz and Stegun 26.2.17.
__device__ float cumulative_normal(float d)
{
    float k = 1.0f / (1.0f + 0.2316419f * fabsf(d));
    float series = 1.781477937f + k * (-1.821255978f + k * 1.330274429f);
    series = k * (0.31938153f + k * (-0.356563782f + k * series));
    float tail = 0.3989422804f * expf(-0.5f * d * d) * series;
    return d > 0.0f ? 1.0f - tail : tail;
}

__global__ void black_scholes(const float *prices, const float *strikes, const float *years,
                              float *calls, float *puts, float rate, float volatility, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    float price = prices[i], strike = strikes[i], term = years[i];
    float spread = volatility * sqrtf(term);
    float d1 = (logf(price / strike) + (rate + 0.5f * volatility * volatility) * term) / spread;
    float n1 = cumulative_normal(d1);
    float n2 = cumulative_normal(d1 - spread);
    float discounted = strike * expf(-rate * term);
    calls[i] = price * n1 - discounted * n2;
    puts[i] = discounted * (1.0f - n2) - price * (1.0f - n1);
}
