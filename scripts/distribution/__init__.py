"""Making and unpacking the packages. The hook and pip run this with any Python from 3.6 on."""
