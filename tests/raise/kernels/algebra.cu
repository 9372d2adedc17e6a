// Linear algebra and stencils as benchmark suites write them. It is both CUDA and OpenCL C.
#ifdef __OPENCL_VERSION__
#define KERNEL kernel void
#define ARRAY global float *
#define X get_global_id(0)
#define Y get_global_id(1)
#else
#define KERNEL __global__ void
#define ARRAY float *
#define X (blockIdx.x * blockDim.x + threadIdx.x)
#define Y (blockIdx.y * blockDim.y + threadIdx.y)
#endif

// CASE 2,5 32,8: f32[37*29] f32[29*45] f32[37*45] 1.5 0.75 37 45 29 => 1 product
KERNEL gemm(ARRAY a, ARRAY b, ARRAY c, float alpha, float beta, int ni, int nj, int nk)
{
    int j = X, i = Y;
    if (i < ni && j < nj) {
        c[i * nj + j] *= beta;
        for (int k = 0; k < nk; k++)
            c[i * nj + j] += alpha * a[i * nk + k] * b[k * nj + j];
    }
}

// CASE 2,5 32,8: f32[37*29] f32[37*37] 1.5 0.75 37 29 => 1 product
KERNEL syrk(ARRAY a, ARRAY c, float alpha, float beta, int n, int m)
{
    int j = X, i = Y;
    if (i < n && j < n) {
        c[i * n + j] *= beta;
        for (int k = 0; k < m; k++)
            c[i * n + j] += alpha * a[i * m + k] * a[j * m + k];
    }
}

// CASE 2,5 32,8: f32[37*29] f32[37*29] f32[37*37] 1.5 0.75 37 29 => 2 products
KERNEL syr2k(ARRAY a, ARRAY b, ARRAY c, float alpha, float beta, int n, int m)
{
    int j = X, i = Y;
    if (i < n && j <= i) {
        c[i * n + j] *= beta;
        for (int k = 0; k < m; k++)
            c[i * n + j] += alpha * a[i * m + k] * b[j * m + k] + alpha * b[i * m + k] * a[j * m + k];
    }
}

// CASE 2 32: f32[37*45] f32[45] f32[37] 37 45 => 1 product
KERNEL atax_rows(ARRAY a, ARRAY x, ARRAY tmp, int nx, int ny)
{
    int i = X;
    if (i < nx) {
        tmp[i] = 0;
        for (int j = 0; j < ny; j++)
            tmp[i] += a[i * ny + j] * x[j];
    }
}

// CASE 2 32: f32[37*45] f32[45] f32[37] 37 45 => 1 product
KERNEL atax_columns(ARRAY a, ARRAY y, ARRAY tmp, int nx, int ny)
{
    int j = X;
    if (j < ny)
        for (int i = 0; i < nx; i++)
            y[j] += a[i * ny + j] * tmp[i];
}

// CASE 2 32: f32[37*45] f32[37] f32[45] f32[45] f32[37] 37 45 => 2 products
KERNEL bicg(ARRAY a, ARRAY r, ARRAY s, ARRAY p, ARRAY q, int nx, int ny)
{
    int t = X;
    if (t < ny) {
        s[t] = 0.0f;
        for (int i = 0; i < nx; i++)
            s[t] += r[i] * a[i * ny + t];
    }
    if (t < nx) {
        q[t] = 0.0f;
        for (int j = 0; j < ny; j++)
            q[t] += a[t * ny + j] * p[j];
    }
}

// CASE 2 32: f32[41*41] f32[41] f32[41] f32[41] f32[41] 41 => 2 products
KERNEL mvt(ARRAY a, ARRAY x1, ARRAY x2, ARRAY y1, ARRAY y2, int n)
{
    int i = X;
    if (i >= n)
        return;
    for (int j = 0; j < n; j++) {
        x1[i] += a[i * n + j] * y1[j];
        x2[i] += a[j * n + i] * y2[j];
    }
}

// CASE 2 32: f32[41*41] f32[41*41] f32[41] f32[41] f32[41] 1.5 0.75 41 => 2 products
KERNEL gesummv(ARRAY a, ARRAY b, ARRAY x, ARRAY y, ARRAY tmp, float alpha, float beta, int n)
{
    int i = X;
    if (i < n) {
        for (int j = 0; j < n; j++) {
            tmp[i] += a[i * n + j] * x[j];
            y[i] += b[i * n + j] * x[j];
        }
        y[i] = alpha * tmp[i] + beta * y[i];
    }
}

// CASE 2,6 32,8: f32[41*41] f32[41] f32[41] f32[41] f32[41] 41 => to element-wise
KERNEL gemver(ARRAY a, ARRAY u1, ARRAY v1, ARRAY u2, ARRAY v2, int n)
{
    int j = X, i = Y;
    if (i < n && j < n)
        a[i * n + j] += u1[i] * v1[j] + u2[i] * v2[j];
}

// CASE 2 32: f32[45] f32[45] f32[37*45] 37 45 37 => 2 reductions
KERNEL mean_and_deviation(ARRAY mean, ARRAY deviation, ARRAY data, float count, int m, int n)
{
    int j = X;
    if (j < m) {
        mean[j] = 0.0f;
        for (int i = 0; i < n; i++)
            mean[j] += data[i * m + j];
        mean[j] /= count;
        deviation[j] = 0.0f;
        for (int i = 0; i < n; i++)
            deviation[j] += (data[i * m + j] - mean[j]) * (data[i * m + j] - mean[j]);
        deviation[j] = sqrt(deviation[j] / count);
        if (deviation[j] <= 0.55f)
            deviation[j] = 1.0f;
    }
}

// CASE 2 32: f32[45*45] f32[37*45] 45 37 => product
// CASE 4 16: f32[64*64] f32[8*64] 64 8 => product
KERNEL covariance(ARRAY symmat, ARRAY data, int m, int n)
{
    int j1 = X;
    if (j1 < m) {
        for (int j2 = j1; j2 < m; j2++) {
            symmat[j1 * m + j2] = 0.0f;
            for (int i = 0; i < n; i++)
                symmat[j1 * m + j2] += data[i * m + j1] * data[i * m + j2];
            symmat[j2 * m + j1] = symmat[j1 * m + j2];
        }
    }
}

// CASE 2 32: f32[45*45] f32[37*45] 45 37 => product
KERNEL correlation(ARRAY symmat, ARRAY data, int m, int n)
{
    int j1 = X;
    if (j1 < m - 1) {
        symmat[j1 * m + j1] = 1.0f;
        for (int j2 = j1 + 1; j2 < m; j2++) {
            for (int i = 0; i < n; i++)
                symmat[j1 * m + j2] += data[i * m + j1] * data[i * m + j2];
            symmat[j2 * m + j1] = symmat[j1 * m + j2];
        }
    }
}

// CASE 2,5 32,8: f32[37*45] f32[37*45] 37 45 => to element-wise
KERNEL convolution_2d(ARRAY a, ARRAY b, int ni, int nj)
{
    int j = X, i = Y;
    if (i < ni - 1 && j < nj - 1 && i > 0 && j > 0)
        b[i * nj + j] = 0.2f * a[(i - 1) * nj + (j - 1)] + 0.5f * a[(i - 1) * nj + j] -
                        0.8f * a[(i - 1) * nj + (j + 1)] - 0.3f * a[i * nj + (j - 1)] +
                        0.6f * a[i * nj + j] - 0.9f * a[i * nj + (j + 1)] +
                        0.4f * a[(i + 1) * nj + (j - 1)] + 0.7f * a[(i + 1) * nj + j] +
                        0.1f * a[(i + 1) * nj + (j + 1)];
}

// CASE 2,2 32,8: f32[7*13*35] f32[7*13*35] 7 13 35 3 => to element-wise
KERNEL convolution_3d(ARRAY a, ARRAY b, int ni, int nj, int nk, int i)
{
    int k = X, j = Y, plane = nj * nk;
    if (i < ni - 1 && j < nj - 1 && k < nk - 1 && i > 0 && j > 0 && k > 0)
        b[i * plane + j * nk + k] =
            2 * a[(i - 1) * plane + (j - 1) * nk + (k - 1)] + 4 * a[(i + 1) * plane + (j - 1) * nk + (k - 1)] -
            3 * a[i * plane + (j - 1) * nk + k] + 6 * a[i * plane + j * nk + k] -
            9 * a[i * plane + (j + 1) * nk + k] + 7 * a[(i + 1) * plane + j * nk + (k + 1)] +
            10 * a[(i - 1) * plane + (j + 1) * nk + (k + 1)];
}

// CASE 4 64: f32[201] f32[201] 201 => to element-wise
KERNEL jacobi_1d(ARRAY a, ARRAY b, int n)
{
    int i = X;
    if (i > 0 && i < n - 1)
        b[i] = 0.33333f * (a[i - 1] + a[i] + a[i + 1]);
}

// CASE 2,6 32,8: f32[41*41] f32[41*41] 41 => to element-wise
KERNEL jacobi_2d(ARRAY a, ARRAY b, int n)
{
    int j = X, i = Y;
    if (i >= 1 && i < n - 1 && j >= 1 && j < n - 1)
        b[i * n + j] = 0.2f * (a[i * n + j] + a[i * n + j - 1] + a[i * n + j + 1] + a[(i + 1) * n + j] +
                               a[(i - 1) * n + j]);
}

// CASE 2,5 32,8: f32[9] f32[37*45] f32[37*45] 4 37 45 => to element-wise
KERNEL fdtd_ey(ARRAY fict, ARRAY ey, ARRAY hz, int t, int nx, int ny)
{
    int j = X, i = Y;
    if (i < nx && j < ny) {
        if (i == 0)
            ey[i * ny + j] = fict[t];
        else
            ey[i * ny + j] = ey[i * ny + j] - 0.5f * (hz[i * ny + j] - hz[(i - 1) * ny + j]);
    }
}

// CASE 2,5 32,8: f32[37*46] f32[38*45] f32[37*45] 37 45 => to element-wise
KERNEL fdtd_hz(ARRAY ex, ARRAY ey, ARRAY hz, int nx, int ny)
{
    int j = X, i = Y;
    if (i < nx && j < ny)
        hz[i * ny + j] -= 0.7f * (ex[i * (ny + 1) + j + 1] - ex[i * (ny + 1) + j] + ey[(i + 1) * ny + j] -
                                  ey[i * ny + j]);
}

// CASE 2,2 32,8: f32[5*13*35] f32[5*13*35] f32[35*35] 3 13 35 => 1 product
KERNEL doitgen(ARRAY sum, ARRAY a, ARRAY c4, int r, int nq, int np)
{
    int p = X, q = Y;
    if (p < np && q < nq) {
        sum[r * nq * np + q * np + p] = 0.0f;
        for (int s = 0; s < np; s++)
            sum[r * nq * np + q * np + p] = sum[r * nq * np + q * np + p] + a[r * nq * np + q * np + s] * c4[s * np + p];
    }
}

// CASE 2 32: f32[37*45] f32[45*45] f32[37*45] 6 37 45 => 1 product
KERNEL gram_schmidt(ARRAY a, ARRAY r, ARRAY q, int k, int ni, int nj)
{
    int j = X;
    if (j > k && j < nj) {
        r[k * nj + j] = 0.0f;
        for (int i = 0; i < ni; i++)
            r[k * nj + j] += q[i * nj + k] * a[i * nj + j];
        for (int i = 0; i < ni; i++)
            a[i * nj + j] -= q[i * nj + k] * r[k * nj + j];
    }
}

// CASE 2,6 32,8: f32[41*41] 6 41 => to element-wise
KERNEL lu_update(ARRAY a, int k, int n)
{
    int j = X, i = Y;
    if (i > k && j > k && i < n && j < n)
        a[i * n + j] -= a[i * n + k] * a[k * n + j];
}

// CASE 2,5 32,8: f32[37*37] f32[37*45] f32[37*45] 37 45 => 1 product
// CASE 2,5 32,8: wild[37*37] wild[37*45] f32[37*45] 37 45 => 1 product
KERNEL trmm(ARRAY a, ARRAY b, ARRAY c, int m, int n)
{
    int j = X, i = Y;
    if (i < m && j < n)
        for (int k = i + 1; k < m; k++)
            c[i * n + j] += a[k * m + i] * b[k * n + j];
}

// Each step of a row needs the one before.
// CASE 2 32: f32[41*41] f32[41*41] 41 => 1 loop
KERNEL adi_sweep(ARRAY x, ARRAY a, int n)
{
    int i = X;
    if (i < n)
        for (int j = 1; j < n; j++)
            x[i * n + j] = x[i * n + j] - x[i * n + j - 1] * a[i * n + j];
}
