#pragma once
#include <assert.h>
#include <cstdio>
#include <cstdlib>
#include <cstring>
