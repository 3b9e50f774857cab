// Stands in for OpenCV's matrices, and for the calls that load, convert, show
// and save an image around a kernel.
#pragma once

// Programs rely on these without asking, because OpenCV's headers bring them.
#include <algorithm>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <map>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

typedef unsigned char uchar;
typedef signed char schar;
typedef unsigned short ushort;
typedef int64_t int64;
typedef uint64_t uint64;

#define CV_PI 3.1415926535897932384626433832795
#define CV_Assert(Condition) ((Condition) ? (void)0 : abort())
#define CV_MAKETYPE(Depth, Channels) ((Depth) + ((Channels) - 1) * 8)
#ifndef MIN
#define MIN(A, B) ((A) > (B) ? (B) : (A))
#endif
#ifndef MAX
#define MAX(A, B) ((A) < (B) ? (B) : (A))
#endif

#define __CUDA_TIDY_DEPTH(Name, Depth)                                         \
  Name = Depth, Name##C1 = Depth, Name##C2 = CV_MAKETYPE(Depth, 2),            \
  Name##C3 = CV_MAKETYPE(Depth, 3), Name##C4 = CV_MAKETYPE(Depth, 4)
enum {
  __CUDA_TIDY_DEPTH(CV_8U, 0),
  __CUDA_TIDY_DEPTH(CV_8S, 1),
  __CUDA_TIDY_DEPTH(CV_16U, 2),
  __CUDA_TIDY_DEPTH(CV_16S, 3),
  __CUDA_TIDY_DEPTH(CV_32S, 4),
  __CUDA_TIDY_DEPTH(CV_32F, 5),
  __CUDA_TIDY_DEPTH(CV_64F, 6)
};
#undef __CUDA_TIDY_DEPTH

// Before release 4, the conversions began with `CV_`.
#define __CUDA_TIDY_CONVERSIONS(P)                                             \
  P##BGR2BGRA = 0, P##RGB2RGBA = 0, P##BGRA2BGR = 1, P##RGBA2RGB = 1,          \
  P##BGR2RGBA = 2, P##RGBA2BGR = 3, P##BGR2RGB = 4, P##RGB2BGR = 4,            \
  P##BGR2GRAY = 6, P##RGB2GRAY = 7, P##GRAY2BGR = 8, P##GRAY2RGB = 8,          \
  P##BGRA2GRAY = 10, P##RGBA2GRAY = 11, P##BGR2HSV = 40, P##HSV2BGR = 54
enum { __CUDA_TIDY_CONVERSIONS(CV_) };
enum {
  CV_LOAD_IMAGE_UNCHANGED = -1,
  CV_LOAD_IMAGE_GRAYSCALE,
  CV_LOAD_IMAGE_COLOR
};
enum { CV_WINDOW_NORMAL, CV_WINDOW_AUTOSIZE };
enum { CV_CAP_PROP_FRAME_WIDTH = 3, CV_CAP_PROP_FRAME_HEIGHT, CV_CAP_PROP_FPS };
void cvMoveWindow(const char *, int X, int Y), cvDestroyAllWindows();
int cvWaitKey(int Delay = 0), cvRound(double), cvFloor(double), cvCeil(double);

namespace cv {

enum { __CUDA_TIDY_CONVERSIONS(COLOR_) };
#undef __CUDA_TIDY_CONVERSIONS
enum {
  IMREAD_UNCHANGED = -1,
  IMREAD_GRAYSCALE,
  IMREAD_COLOR,
  IMREAD_ANYDEPTH,
  IMREAD_ANYCOLOR = 4
};
enum { WINDOW_NORMAL, WINDOW_AUTOSIZE, WINDOW_KEEPRATIO = 0 };
enum { INTER_NEAREST, INTER_LINEAR, INTER_CUBIC, INTER_AREA };
enum { BORDER_CONSTANT, BORDER_REPLICATE, BORDER_REFLECT, BORDER_DEFAULT = 4 };
enum { THRESH_BINARY, THRESH_BINARY_INV, THRESH_OTSU = 8 };
enum { NORM_INF = 1, NORM_L1, NORM_L2 = 4, NORM_MINMAX = 32 };
enum { CAP_PROP_FRAME_WIDTH = 3, CAP_PROP_FRAME_HEIGHT, CAP_PROP_FPS };
enum { FONT_HERSHEY_SIMPLEX, FONT_HERSHEY_PLAIN };

using String = std::string;

template <class T, int N> struct Vec {
  Vec();
  template <class... Rest> Vec(T, Rest...);
  T &operator[](int);
  const T &operator[](int) const;
  T val[N];
};
using Vec2f = Vec<float, 2>;
using Vec3b = Vec<uchar, 3>;
using Vec3d = Vec<double, 3>;
using Vec3f = Vec<float, 3>;
using Vec4b = Vec<uchar, 4>;
using Vec4f = Vec<float, 4>;
struct Scalar : Vec<double, 4> {
  using Vec::Vec;
  static Scalar all(double);
};

template <class T> struct Point_ {
  Point_();
  Point_(T X, T Y);
  T x, y;
};
using Point = Point_<int>;
using Point2i = Point;
using Point2f = Point_<float>;
using Point2d = Point_<double>;

struct Size {
  Size();
  Size(int Width, int Height);
  int area() const;
  bool operator==(const Size &) const, operator!=(const Size &) const;
  int width, height;
};

struct Rect {
  Rect();
  Rect(int X, int Y, int Width, int Height);
  int x, y, width, height;
};

class Mat {
public:
  Mat();
  Mat(const Mat &);
  Mat(int Rows, int Columns, int Type, const Scalar & = {});
  Mat(int Rows, int Columns, int Type, void *Data, size_t Step = 0);
  Mat(Size, int Type, const Scalar & = {});
  Mat(Size, int Type, void *Data, size_t Step = 0);
  Mat(const Mat &, const Rect &);
  ~Mat();
  Mat &operator=(const Mat &), &operator=(const Scalar &);
  static Mat zeros(int Rows, int Columns, int Type), zeros(Size, int Type);
  static Mat ones(int Rows, int Columns, int Type), ones(Size, int Type);

  void create(int Rows, int Columns, int Type), create(Size, int Type);
  void release();
  Mat &setTo(const Scalar &);
  void copyTo(const Mat &) const;
  void convertTo(Mat &, int Type, double Scale = 1, double Shift = 0) const;
  Mat clone() const, t() const, row(int) const, col(int) const;
  Mat reshape(int Channels, int Rows = 0) const;
  Mat operator()(const Rect &) const;

  bool empty() const, isContinuous() const;
  int channels() const, depth() const, type() const;
  size_t total() const, elemSize() const, elemSize1() const, step1() const;
  Size size() const;
  uchar *ptr(int Row = 0, int Column = 0) const;
  template <class T> T *ptr(int Row = 0, int Column = 0) const;
  template <class T> T &at(int Row, int Column = 0) const;
  template <class T> T &at(Point) const;

  int dims, rows, cols;
  uchar *data;
  struct Step {
    operator size_t() const;
    size_t operator[](int) const;
  } step;
};
Mat operator+(const Mat &, const Mat &), operator-(const Mat &, const Mat &);
Mat operator*(const Mat &, double), operator/(const Mat &, double);
Mat operator*(double, const Mat &), operator*(const Mat &, const Mat &);
Mat operator+(const Mat &, double), operator-(const Mat &, double);
Mat &operator*=(Mat &, double), &operator/=(Mat &, double);
Mat &operator+=(Mat &, const Mat &), &operator-=(Mat &, const Mat &);
std::ostream &operator<<(std::ostream &, const Mat &);
std::ostream &operator<<(std::ostream &, const Size &);

struct VideoCapture {
  VideoCapture();
  explicit VideoCapture(int Device);
  explicit VideoCapture(const String &File);
  bool isOpened() const, read(Mat &), set(int Property, double);
  double get(int Property) const;
  void release();
  VideoCapture &operator>>(Mat &);
};

template <class T, class From> T saturate_cast(From);
int64 getTickCount();
double getTickFrequency();

Mat imread(const String &File, int Mode = IMREAD_COLOR);
bool imwrite(const String &File, const Mat &, const std::vector<int> & = {});
void imshow(const String &Window, const Mat &);
void namedWindow(const String &, int Mode = WINDOW_AUTOSIZE);
void moveWindow(const String &, int X, int Y), destroyWindow(const String &);
void destroyAllWindows();
int waitKey(int Delay = 0);

void split(const Mat &, Mat *), split(const Mat &, std::vector<Mat> &);
void merge(const Mat *, size_t, Mat &), merge(const std::vector<Mat> &, Mat &);
void absdiff(const Mat &, const Mat &, Mat &);
void minMaxLoc(const Mat &, double *Least, double *Most = nullptr,
               Point * = nullptr, Point * = nullptr);

// The options of these bear on no check.
struct __Option {
  __Option() {}
  template <class T> __Option(const T &) {}
};
#define __CUDA_TIDY_FILTER(Name)                                               \
  void Name(const Mat &, Mat &To, __Option = {}, __Option = {},                \
            __Option = {}, __Option = {}, __Option = {}, __Option = {});
__CUDA_TIDY_FILTER(Canny)
__CUDA_TIDY_FILTER(GaussianBlur)
__CUDA_TIDY_FILTER(Sobel)
__CUDA_TIDY_FILTER(blur)
__CUDA_TIDY_FILTER(copyMakeBorder)
__CUDA_TIDY_FILTER(cvtColor)
__CUDA_TIDY_FILTER(equalizeHist)
__CUDA_TIDY_FILTER(filter2D)
__CUDA_TIDY_FILTER(flip)
__CUDA_TIDY_FILTER(medianBlur)
__CUDA_TIDY_FILTER(normalize)
__CUDA_TIDY_FILTER(resize)
__CUDA_TIDY_FILTER(threshold)
#undef __CUDA_TIDY_FILTER

void circle(Mat &, Point, int Radius, const Scalar &, int Thickness = 1);
void line(Mat &, Point, Point, const Scalar &, int Thickness = 1);
void rectangle(Mat &, Point, Point, const Scalar &, int Thickness = 1);
void rectangle(Mat &, Rect, const Scalar &, int Thickness = 1);
void putText(Mat &, const String &, Point, int Font, double Scale, Scalar,
             int Thickness = 1);

} // namespace cv
