/* A kernel that checks itself. It counts its checks, and keeps the line of the last that failed. */
#define EXPECT(...) (report[0]++, (__VA_ARGS__) ? 0 : (report[1] = __LINE__))
