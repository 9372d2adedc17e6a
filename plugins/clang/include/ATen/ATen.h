#include <kernpipe_torch.h>
