// Stands in for pybind11: modules, classes, Python's objects and NumPy's
// arrays.
#pragma once

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <sys/types.h>
#include <tuple>
#include <vector>

#define __CUDA_TIDY_MODULE(Name) pybind11_init_##Name
#define PYBIND11_MODULE(Name, Variable, ...)                                   \
  static void __CUDA_TIDY_MODULE(Name)(::pybind11::module_ & Variable)
#define PYBIND11_MAKE_OPAQUE(...)
#define PYBIND11_EXPORT

// A method that takes anything, and can be chained.
#define __CUDA_TIDY_CHAINED(Class, Name)                                       \
  template <class... Parts> Class &Name(Parts &&...) { return *this; }

namespace pybind11 {

using ::size_t;
using ::ssize_t;

enum class return_value_policy {
  automatic,
  automatic_reference,
  take_ownership,
  copy,
  move,
  reference,
  reference_internal
};

class object;
namespace detail {
struct accessor;
} // namespace detail

class handle {
public:
  template <class T> T cast() const { throw; }
  bool is_none() const;
  explicit operator bool() const;
  const handle *begin() const, *end() const;
  detail::accessor attr(const char *) const, doc() const;
  template <class Key> detail::accessor operator[](const Key &) const;
  template <class Key> bool contains(const Key &) const { throw; }
  template <class... Values> object operator()(Values &&...) const;
};

class object : public handle {};

struct detail::accessor : object {
  template <class T> void operator=(T &&) {}
};
template <class Key> detail::accessor handle::operator[](const Key &) const {
  return {};
}
template <class... Values> object handle::operator()(Values &&...) const {
  return {};
}

#define __CUDA_TIDY_OBJECT(Name, ...)                                          \
  struct Name : object {                                                       \
    template <class... Values> Name(Values &&...) {}                           \
    __VA_ARGS__                                                                \
  };
__CUDA_TIDY_OBJECT(none, )
__CUDA_TIDY_OBJECT(function, )
__CUDA_TIDY_OBJECT(cpp_function, )
__CUDA_TIDY_OBJECT(bool_, operator bool() const;)
__CUDA_TIDY_OBJECT(int_, operator long() const;)
__CUDA_TIDY_OBJECT(float_, operator double() const;)
__CUDA_TIDY_OBJECT(str, operator std::string() const;)
__CUDA_TIDY_OBJECT(bytes, operator std::string() const;)
__CUDA_TIDY_OBJECT(tuple, size_t size() const;)
__CUDA_TIDY_OBJECT(list, size_t size() const; __CUDA_TIDY_CHAINED(list, append))
#undef __CUDA_TIDY_OBJECT
struct args : tuple {};

struct dict : object {
  template <class... Values> dict(Values &&...) {}
  size_t size() const;
  const std::pair<handle, handle> *begin() const, *end() const;
};
struct kwargs : dict {};

struct capsule : object {
  capsule(const void *, void (*Destroy)(void *));
  capsule(const void *, const char *Name = nullptr);
  template <class T = void> T *get_pointer() const { throw; }
};

template <class T> T cast(const handle &Value) { return Value.cast<T>(); }
template <class T, class... Policy,
          class = std::enable_if_t<!std::is_base_of<handle, T>::value>>
object cast(const T &, Policy...) {
  return {};
}
template <class T> bool isinstance(handle);
template <class... Values> tuple make_tuple(Values &&...) { return {}; }
template <class... Values> void print(Values &&...) {}
size_t len(handle);
bool hasattr(handle, const char *);

struct arg {
  explicit arg(const char *);
  template <class T> arg operator=(T &&) const { return *this; }
  arg &noconvert(bool = true), &none(bool = true);
};
inline namespace literals {
arg operator""_a(const char *, size_t);
} // namespace literals

struct buffer_protocol {};
struct dynamic_attr {};
struct kw_only {};
struct module_local {};
template <class...> struct call_guard {};
template <size_t, size_t> struct keep_alive {};
template <class...> int init() { return 0; }
template <class Factory> int init(Factory &&) { return 0; }
template <class Get, class Set> int pickle(Get &&, Set &&) { return 0; }

constexpr std::true_type const_{};
namespace detail {
template <class... Parameters> struct overload_cast_impl {
  template <class R> int operator()(R (*)(Parameters...)) const { return 0; }
  template <class R, class C> int operator()(R (C::*)(Parameters...)) const {
    return 0;
  }
  template <class R, class C>
  int operator()(R (C::*)(Parameters...) const, std::true_type) const {
    return 0;
  }
};
} // namespace detail
template <class... Parameters>
constexpr detail::overload_cast_impl<Parameters...> overload_cast{};

struct gil_scoped_acquire {
  gil_scoped_acquire();
  ~gil_scoped_acquire();
};
struct scoped_ostream_redirect {
  template <class... Given> explicit scoped_ostream_redirect(Given &&...);
};
struct gil_scoped_release {
  gil_scoped_release();
  ~gil_scoped_release();
};

#define __CUDA_TIDY_ERROR(Name)                                                \
  struct Name : std::runtime_error {                                           \
    Name(const std::string & = "");                                            \
  };
__CUDA_TIDY_ERROR(cast_error)
__CUDA_TIDY_ERROR(error_already_set)
__CUDA_TIDY_ERROR(index_error)
__CUDA_TIDY_ERROR(key_error)
__CUDA_TIDY_ERROR(stop_iteration)
__CUDA_TIDY_ERROR(type_error)
__CUDA_TIDY_ERROR(value_error)
#undef __CUDA_TIDY_ERROR

struct module_ : object {
  __CUDA_TIDY_CHAINED(module_, def)
  module_ def_submodule(const char *Name, const char *Text = nullptr);
  static module_ import(const char *);
};
using module = module_;

template <class T, class... Options> struct class_ : object {
  template <class... Parts> class_(handle, const char *, const Parts &...) {}
  __CUDA_TIDY_CHAINED(class_, def)
  __CUDA_TIDY_CHAINED(class_, def_buffer)
  __CUDA_TIDY_CHAINED(class_, def_property)
  __CUDA_TIDY_CHAINED(class_, def_property_readonly)
  __CUDA_TIDY_CHAINED(class_, def_readonly)
  __CUDA_TIDY_CHAINED(class_, def_readwrite)
  __CUDA_TIDY_CHAINED(class_, def_static)
};

template <class T> struct enum_ : class_<T> {
  using class_<T>::class_;
  __CUDA_TIDY_CHAINED(enum_, value)
  __CUDA_TIDY_CHAINED(enum_, export_values)
};

namespace detail {
/// A shape or its strides.
struct any_container {
  template <class T> any_container(std::initializer_list<T>) {}
  any_container(std::initializer_list<double>);
  template <class T> any_container(const std::vector<T> &) {}
};

template <class T> struct unchecked_reference {
  template <class... Index> T &operator()(Index...) const;
  T &operator[](ssize_t) const;
  ssize_t shape(ssize_t) const, ndim() const, size() const;
};
} // namespace detail

template <class T> struct format_descriptor {
  static std::string format();
};

struct buffer_info {
  void *ptr;
  ssize_t itemsize, size, ndim;
  std::string format;
  std::vector<ssize_t> shape, strides;
  buffer_info();
  buffer_info(void *, ssize_t ItemSize, const std::string &Format,
              ssize_t Dimensions, detail::any_container Shape,
              detail::any_container Strides, bool ReadOnly = false);
};

struct buffer : object {
  buffer_info request(bool Writable = false) const;
};

struct dtype : object {
  template <class T> static dtype of();
  ssize_t itemsize() const;
  char kind() const;
};

struct array : buffer {
  enum { c_style = 1, f_style = 2, forcecast = 16 };
  array();
  array(const object &);
  array(const buffer_info &);
  array(ssize_t Count, const void *, handle Owner = {});
  array(detail::any_container Shape, const void *, handle Owner = {});
  pybind11::dtype dtype() const;
  ssize_t size() const, ndim() const, itemsize() const, nbytes() const;
  ssize_t shape(ssize_t) const, strides(ssize_t) const;
  const ssize_t *shape() const, *strides() const;
  int flags() const;
  void resize(detail::any_container);
  array reshape(detail::any_container);
  template <class... Index> const void *data(Index...) const;
  template <class... Index> void *mutable_data(Index...);
};

template <class T, int Flags = array::forcecast> struct array_t : array {
  array_t();
  array_t(const object &);
  explicit array_t(const buffer_info &);
  explicit array_t(ssize_t Count, const T * = nullptr, handle Owner = {});
  explicit array_t(detail::any_container Shape, const T * = nullptr,
                   handle Owner = {});
  array_t(detail::any_container Shape, detail::any_container Strides,
          const T * = nullptr, handle Owner = {});
  static array_t ensure(handle);
  template <class... Index> const T *data(Index...) const;
  template <class... Index> T *mutable_data(Index...);
  template <class... Index> const T &at(Index...) const;
  template <class... Index> T &mutable_at(Index...);
  template <ssize_t = -1>
  detail::unchecked_reference<const T> unchecked() const;
  template <ssize_t = -1> detail::unchecked_reference<T> mutable_unchecked();
};

} // namespace pybind11

#undef __CUDA_TIDY_CHAINED
